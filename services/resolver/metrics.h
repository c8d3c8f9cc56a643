// A resolver's metrics. No label holds anything that a caller chose.

#ifndef ARBITER_SERVICES_RESOLVER_METRICS_H_
#define ARBITER_SERVICES_RESOLVER_METRICS_H_

#include <cstddef>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "arbiter/internal/resolver.pb.h"
#include "services/resolver/gameplay_metrics.h"
#include "services/runtime/metrics.h"

namespace arbiter::resolver {

class CacheMetrics {
 public:
  CacheMetrics(metrics::Registry& registry, const std::string& cache);

  void Count(bool hit) const { lookups_.Increment(hit ? 1 : 0); }

 private:
  CounterTable lookups_;
};

class Metrics {
 public:
  explicit Metrics(metrics::Registry& registry,
                   size_t ability_labels = GameplayMetrics::kDefaultAbilityLabels);

  void CountCommand(v1::Command::KindCase kind, engine::Disposition disposition) const;

  metrics::Counter& commits;
  metrics::Counter& conflicts;
  metrics::Counter& load_failures;
  metrics::Counter& shed_jobs;
  metrics::Counter& upgrades;
  metrics::Counter& woken;
  metrics::Gauge& outbox_bytes;
  metrics::Gauge& outbox_used;
  metrics::Counter& expiries;
  metrics::Histogram& commit_operations;
  metrics::Gauge& cached_worlds;
  metrics::Gauge& cached_entities;
  metrics::Gauge& leased_partitions;
  CacheMetrics world_cache;
  CacheMetrics pack_cache;
  Durations queue_time;
  Durations load_time;
  Durations resolve_time;
  Durations commit_time;
  Durations timer_lateness;
  GameplayMetrics gameplay;

 private:
  absl::flat_hash_map<engine::Disposition, CounterTable> commands_;
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_METRICS_H_
