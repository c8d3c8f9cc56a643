// What is happening in the game, counted from the events of commits that Redis has confirmed. So
// work that is resolved twice after a conflict is counted once.

#ifndef ARBITER_SERVICES_RESOLVER_GAMEPLAY_METRICS_H_
#define ARBITER_SERVICES_RESOLVER_GAMEPLAY_METRICS_H_

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "arbiter/v1/event.pb.h"
#include "engine/state/event.h"
#include "engine/state/world_state.h"
#include "prometheus/registry.h"
#include "services/runtime/metrics.h"

namespace arbiter::resolver {

// The refusal, if `event` reports that a command or a timer passed its budget. Each overrun has
// exactly one such event.
const v1::Refusal* OverrunIn(const v1::Event& event);

// The events of a commit, until the store has confirmed it.
struct EventTally {
  void Add(const v1::Event& event);
  // The same, without making a message of any but a notable one.
  void Add(const engine::Event& event, const engine::WorldState& state);

  absl::flat_hash_map<int, int> kinds;  // By v1::Event::KindCase.
  std::array<int, v1::Ending_ARRAYSIZE> endings{};
  absl::flat_hash_map<std::string, int> activations;
  // Refusals, failures, and what has happened to the world as a whole.
  std::vector<v1::Event> notable;
};

class GameplayMetrics {
 public:
  static constexpr size_t kDefaultAbilityLabels = 200;

  // The first `ability_labels` abilities to start get a series each, and the rest share one.
  GameplayMetrics(prometheus::Registry& registry, size_t ability_labels);

  void Count(const EventTally& tally);

 private:
  prometheus::Counter& ActivationsOf(const std::string& ability);
  prometheus::Counter& AddActivations(const std::string& ability);

  prometheus::Registry& registry_;
  size_t ability_labels_;
  absl::flat_hash_map<std::string, prometheus::Counter*> activations_;
  prometheus::Counter& other_activations_;
  CounterTable events_;
  CounterTable endings_;
  CounterTable refusals_;
  CounterTable failures_;
  CounterTable overruns_;  // By the kind of event that reports it.
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_GAMEPLAY_METRICS_H_
