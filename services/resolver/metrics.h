// A resolver's metrics. No label holds anything that a caller chose.

#ifndef ARBITER_SERVICES_RESOLVER_METRICS_H_
#define ARBITER_SERVICES_RESOLVER_METRICS_H_

#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "arbiter/v1/resolver.pb.h"
#include "prometheus/counter.h"
#include "prometheus/family.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"

namespace arbiter::resolver {

class Metrics {
 public:
  explicit Metrics(prometheus::Registry& registry);

  void CountCommand(const v1::Command& command, const v1::OperationResult& result);

  prometheus::Counter& commits;
  prometheus::Counter& conflicts;
  prometheus::Counter& loads;
  prometheus::Counter& load_failures;
  prometheus::Histogram& commit_operations;
  prometheus::Gauge& cached_worlds;
  prometheus::Gauge& leased_partitions;

 private:
  prometheus::Family<prometheus::Counter>& commands_;
  absl::flat_hash_map<std::pair<int, std::string_view>, prometheus::Counter*> commands_by_label_;
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_METRICS_H_
