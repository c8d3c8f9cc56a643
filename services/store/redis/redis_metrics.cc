#include "services/store/redis/redis_metrics.h"

#include <cstdint>
#include <string>

#include "services/store/redis/durable_writer.h"
#include "services/store/redis/redis_reply.h"

namespace arbiter::store {
namespace {

enum Cause : uint8_t { kConnection, kOutOfMemory, kReadOnly, kDurability, kOther };

Cause CauseOf(const absl::Status& status) {
  if (IsRedisError(status, "OOM")) return kOutOfMemory;
  if (IsRedisError(status, "READONLY")) return kReadOnly;
  if (MissedDurability(status)) return kDurability;
  return RedisError(status) ? kOther : kConnection;
}

}  // namespace

RedisMetrics::RedisMetrics(metrics::Registry& registry)
    : up(AddGauge(registry, "arbiter_redis_up", "Whether Redis is reachable.")),
      primaries_down(AddGauge(registry, "arbiter_redis_primaries_down",
                              "Primaries of Redis that cannot be reached.")),
      partitions(AddGauge(registry, "arbiter_partitions", "Partitions that worlds hash to.")),
      evicting(AddGauge(registry, "arbiter_redis_evicting",
                        "Whether a primary's eviction policy is not noeviction.")),
      memory_used(
          AddGauge(registry, "arbiter_redis_memory_used_ratio",
                   "The share of maxmemory that the fullest primary uses, or 0 with no limit.")),
      redirects(AddCounter(registry, "arbiter_redis_redirects_total",
                           "Calls that a Redis cluster sent elsewhere or put off.")),
      rollbacks(AddCounter(registry, "arbiter_store_rollbacks_total",
                           "Times that Redis was found to have gone back to an earlier state.")),
      emptied(AddCounter(registry, "arbiter_store_emptied_total",
                         "Times that Redis was found to have been emptied.")),
      registry_(registry),
      errors_(registry, "arbiter_redis_errors_total", "Calls to Redis that failed, by cause.",
              {"cause",
               {{kConnection, "connection"},
                {kOutOfMemory, "out_of_memory"},
                {kReadOnly, "read_only"},
                {kDurability, "durability"},
                {kOther, "other"}}}) {}

void RedisMetrics::Count(std::string_view purpose, const absl::Status& status, Micros time) {
  if (!status.ok()) {
    errors_.Increment(CauseOf(status));
    return;
  }
  auto durations = durations_.find(purpose);
  if (durations == durations_.end()) {
    const Durations added(registry_, "arbiter_redis_duration_seconds",
                          "Round trips to Redis that succeeded, by purpose.",
                          {{"purpose", std::string(purpose)}});
    durations = durations_.emplace(purpose, added).first;
  }
  durations->second.Observe(time);
}

}  // namespace arbiter::store
