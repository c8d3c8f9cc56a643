#include "services/resolver/metrics.h"

#include <string>
#include <utility>

namespace arbiter::resolver {

CacheMetrics::CacheMetrics(metrics::Registry& registry, const std::string& cache)
    : lookups_(registry, "arbiter_cache_lookups_total",
               "Times that a world or a pack was needed, by whether it was in memory.",
               {"result", {{0, "miss"}, {1, "hit"}}}, {{"cache", cache}}) {}

Metrics::Metrics(metrics::Registry& registry, size_t ability_labels)
    : commits(AddCounter(registry, "arbiter_commits_total", "Commits of worlds to Redis.")),
      conflicts(AddCounter(registry, "arbiter_conflicts_total",
                           "Version checks that found a cached world stale.")),
      load_failures(AddCounter(registry, "arbiter_world_load_failures_total",
                               "Loads that found a damaged record or no pack.")),
      shed_jobs(AddCounter(registry, "arbiter_shed_jobs_total",
                           "Jobs turned away because their world had too many waiting.")),
      upgrades(AddCounter(registry, "arbiter_world_upgrades_total", "Worlds given another pack.")),
      woken(AddCounter(registry, "arbiter_homes_woken_total",
                       "Dormant characters that have been brought back to Redis.")),
      outbox_bytes(AddGauge(registry, "arbiter_outbox_bytes",
                            "What all the outboxes have that the database does not have yet.")),
      outbox_used(
          AddGauge(registry, "arbiter_outbox_used_ratio", "The same, as a share of its limit.")),
      expiries(
          AddCounter(registry, "arbiter_world_expiries_total", "Worlds deleted for going unused.")),
      commit_operations(
          AddSizes(registry, "arbiter_commit_operations", "Commands and reads in each commit.")),
      cached_worlds(
          AddGauge(registry, "arbiter_cached_worlds", "Worlds in this resolver's memory.")),
      cached_entities(AddGauge(registry, "arbiter_cached_entities", "Entities in those worlds.")),
      leased_partitions(
          AddGauge(registry, "arbiter_leased_partitions", "Partitions that this resolver leases.")),
      world_cache(registry, "world"),
      pack_cache(registry, "pack"),
      queue_time(Durations::OfStage(registry, "resolver_queue")),
      load_time(Durations::OfStage(registry, "load")),
      resolve_time(Durations::OfStage(registry, "resolve")),
      commit_time(Durations::OfStage(registry, "commit")),
      timer_lateness(registry, "arbiter_timer_lateness_seconds",
                     "How long after its due time a waking world's first timer ran."),
      gameplay(registry, ability_labels) {
  NumberedLabel kinds = NumberedLabel::KindOf(v1::Command::descriptor());
  using enum engine::Disposition;
  for (const auto& [disposition, outcome] :
       {std::pair(kAccepted, "accepted"), std::pair(kRefused, "refused"),
        std::pair(kRepeat, "repeat"), std::pair(kError, "error")}) {
    commands_.try_emplace(disposition, registry, "arbiter_commands_total",
                          "Commands answered, by kind and outcome.", kinds,
                          metrics::Labels{{"outcome", outcome}});
  }
}

void Metrics::CountCommand(v1::Command::KindCase kind, engine::Disposition disposition) const {
  commands_.at(disposition).Increment(kind);
}

}  // namespace arbiter::resolver
