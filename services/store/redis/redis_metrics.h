// How long Redis takes, and how it fails.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_METRICS_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_METRICS_H_

#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "services/runtime/metrics.h"

namespace arbiter::store {

class RedisMetrics {
 public:
  explicit RedisMetrics(metrics::Registry& registry);

  // `purpose` is a constant, and becomes a label.
  void Count(std::string_view purpose, const absl::Status& status, Micros time);

  metrics::Gauge& up;
  metrics::Gauge& primaries_down;
  metrics::Gauge& partitions;
  metrics::Gauge& evicting;
  metrics::Gauge& memory_used;
  metrics::Counter& redirects;
  metrics::Counter& rollbacks;
  metrics::Counter& emptied;

 private:
  metrics::Registry& registry_;
  CounterTable errors_;
  absl::flat_hash_map<std::string_view, Durations> durations_;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_METRICS_H_
