// What is happening in the game, counted from the events of commits that Redis has confirmed. So
// work that is resolved twice after a conflict is counted once.

#ifndef ARBITER_SERVICES_RESOLVER_GAMEPLAY_METRICS_H_
#define ARBITER_SERVICES_RESOLVER_GAMEPLAY_METRICS_H_

#include <cstddef>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "arbiter/v1/event.pb.h"
#include "engine/host/turn_result.h"
#include "services/runtime/metrics.h"

namespace arbiter::resolver {

// The refusal, if `event` reports that a command or a timer passed its budget. Each overrun has
// exactly one such event.
const v1::Refusal* OverrunIn(const v1::Event& event);

class GameplayMetrics {
 public:
  static constexpr size_t kDefaultAbilityLabels = 200;

  // The first `ability_labels` abilities to start get a series each, and the rest share one.
  GameplayMetrics(metrics::Registry& registry, size_t ability_labels);

  void Count(const engine::EventTally& tally);

 private:
  metrics::Counter& ActivationsOf(const std::string& ability);
  metrics::Counter& AddActivations(const std::string& ability);

  metrics::Registry& registry_;
  size_t ability_labels_;
  absl::flat_hash_map<std::string, metrics::Counter*> activations_;
  metrics::Counter& other_activations_;
  CounterTable events_;
  CounterTable endings_;
  CounterTable refusals_;
  CounterTable failures_;
  metrics::Counter& mail_undelivered_;
  metrics::Counter& mail_dropped_;
  CounterTable overruns_;  // By the kind of event that reports the overrun.
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_GAMEPLAY_METRICS_H_
