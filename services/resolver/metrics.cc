#include "services/resolver/metrics.h"

#include <string>

#include "services/runtime/metrics.h"

namespace arbiter::resolver {

Metrics::Metrics(prometheus::Registry& registry)
    : commits(AddCounter(registry, "arbiter_commits_total", "Commits of worlds to Redis.")),
      conflicts(AddCounter(registry, "arbiter_conflicts_total",
                           "Version checks that found a cached world stale.")),
      loads(AddCounter(registry, "arbiter_world_loads_total", "Worlds read from Redis.")),
      load_failures(AddCounter(registry, "arbiter_world_load_failures_total",
                               "Loads that found a damaged record or no pack.")),
      commit_operations(
          prometheus::BuildHistogram()
              .Name("arbiter_commit_operations")
              .Help("Commands and reads in each commit.")
              .Register(registry)
              .Add({}, prometheus::Histogram::BucketBoundaries{0, 1, 4, 16, 64, 256, 1024})),
      cached_worlds(
          AddGauge(registry, "arbiter_cached_worlds", "Worlds in this resolver's memory.")),
      leased_partitions(
          AddGauge(registry, "arbiter_leased_partitions", "Partitions that this resolver leases.")),
      commands_(prometheus::BuildCounter()
                    .Name("arbiter_commands_total")
                    .Help("Commands answered, by kind and outcome.")
                    .Register(registry)) {}

void Metrics::CountCommand(const v1::Command& command, const v1::OperationResult& result) {
  std::string_view outcome = result.outcome().accepted() ? "accepted" : "refused";
  if (result.outcome().repeat()) outcome = "repeat";
  if (result.has_error()) outcome = "error";
  prometheus::Counter*& counter = commands_by_label_[{command.kind_case(), outcome}];
  if (counter == nullptr) {
    const auto* kind = v1::Command::descriptor()->FindFieldByNumber(command.kind_case());
    counter = &commands_.Add({{"kind", kind == nullptr ? "none" : std::string(kind->name())},
                              {"outcome", std::string(outcome)}});
  }
  counter->Increment();
}

}  // namespace arbiter::resolver
