// The resource usage of the whole process. The values are read at each scrape.

#ifndef ARBITER_SERVICES_RUNTIME_PROCESS_METRICS_H_
#define ARBITER_SERVICES_RUNTIME_PROCESS_METRICS_H_

#include <string>

#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/registry.h"

namespace arbiter {

class ProcessMetrics {
 public:
  explicit ProcessMetrics(prometheus::Registry& registry);

  // Call it on the event loop, whose thread it measures.
  void Refresh();

 private:
  prometheus::Counter& cpu_;
  prometheus::Counter& loop_cpu_;
  prometheus::Gauge& memory_;
  prometheus::Counter& dropped_log_lines_;
};

// Says that this process runs `component`, and at which version.
void AddBuildInfo(prometheus::Registry& registry, const std::string& component);

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_PROCESS_METRICS_H_
