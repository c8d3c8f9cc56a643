// A gateway's metrics. No label holds anything that a caller chose.

#ifndef ARBITER_SERVICES_GATEWAY_CORE_METRICS_H_
#define ARBITER_SERVICES_GATEWAY_CORE_METRICS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "services/runtime/metrics.h"

namespace arbiter::gateway {

// Adds one to a gauge for as long as the result lives.
inline std::shared_ptr<void> CountIn(metrics::Gauge& gauge) {
  gauge.Add(1);
  return {&gauge, [](metrics::Gauge* counted) { counted->Add(-1); }};
}

class Metrics {
 public:
  enum Shedding : uint8_t { kGatewayFull, kWorldFull, kTooLate };

  explicit Metrics(metrics::Registry& registry);

  // `method` is the name of an API method.
  void CountRequests(std::string_view method, absl::StatusCode code, Micros time, size_t count = 1);

  metrics::Histogram& batch_commands;
  metrics::Counter& jobs;
  metrics::Counter& retries;
  metrics::Gauge& queued;
  CounterTable shed;  // By Shedding.
  metrics::Gauge& watchers;
  CounterTable resyncs;  // By v1::Snapshot::Cause.
  metrics::Counter& slow_watchers;
  metrics::Gauge& sessions;
  metrics::Gauge& mirrored_worlds;
  metrics::Counter& rate_limited;
  metrics::Counter& banned_calls;
  metrics::Counter& refused_origins;
  metrics::Counter& move_delays;
  Durations move_time;
  Durations queue_time;
  Durations round_trip_time;
  Durations delivery_time;

 private:
  struct Method {
    Durations durations;
    absl::flat_hash_map<absl::StatusCode, metrics::Counter*> answers;
  };

  Method& MethodNamed(std::string_view name);
  metrics::Counter& Answers(std::string_view method, absl::StatusCode code);

  metrics::Registry& registry_;
  absl::flat_hash_map<std::string, Method> methods_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CORE_METRICS_H_
