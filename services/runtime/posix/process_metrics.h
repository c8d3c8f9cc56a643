// The resource usage of the whole process. The values are read at each scrape.

#ifndef ARBITER_SERVICES_RUNTIME_POSIX_PROCESS_METRICS_H_
#define ARBITER_SERVICES_RUNTIME_POSIX_PROCESS_METRICS_H_

#include <string>

#include "services/runtime/metrics.h"

namespace arbiter {

class ProcessMetrics {
 public:
  explicit ProcessMetrics(metrics::Registry& registry);

  // Call it on the event loop, whose thread it measures.
  void Refresh();

 private:
  metrics::Counter& cpu_;
  metrics::Counter& loop_cpu_;
  metrics::Gauge& memory_;
  metrics::Counter& dropped_log_lines_;
};

// Says that this process runs `component`, and at which version.
void AddBuildInfo(metrics::Registry& registry, const std::string& component);

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_POSIX_PROCESS_METRICS_H_
