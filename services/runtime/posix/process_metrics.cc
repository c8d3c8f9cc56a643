#include "services/runtime/posix/process_metrics.h"

#include <unistd.h>

#include <ctime>
#include <fstream>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "services/runtime/metrics.h"
#include "services/runtime/posix/stderr_log.h"
#include "services/runtime/version.h"

namespace arbiter {
namespace {

double SecondsOn(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return absl::ToDoubleSeconds(absl::DurationFromTimespec(time));
}

void RaiseTo(metrics::Counter& counter, double total) {
  counter.Increment(total - counter.Value());
}

}  // namespace

ProcessMetrics::ProcessMetrics(metrics::Registry& registry)
    : cpu_(AddCounter(registry, "process_cpu_seconds_total", "CPU time of all threads.")),
      loop_cpu_(AddCounter(registry, "arbiter_event_loop_cpu_seconds_total",
                           "CPU time of the one thread that runs the service's logic.")),
      memory_(AddGauge(registry, "process_resident_memory_bytes", "Resident memory.")),
      dropped_log_lines_(AddCounter(registry, "arbiter_dropped_log_lines_total",
                                    "Lines lost because the log was not being read.")) {
  AddGauge(registry, "process_start_time_seconds", "When the process started, since 1970.")
      .Set(static_cast<double>(absl::ToUnixSeconds(absl::Now())));
}

void ProcessMetrics::Refresh() {
  RaiseTo(cpu_, SecondsOn(CLOCK_PROCESS_CPUTIME_ID));
  RaiseTo(loop_cpu_, SecondsOn(CLOCK_THREAD_CPUTIME_ID));
  RaiseTo(dropped_log_lines_, static_cast<double>(logging::DroppedLines()));
  double mapped_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  memory_.Set(resident_pages * getpagesize());
}

void AddBuildInfo(metrics::Registry& registry, const std::string& component) {
  AddGauge(registry, "arbiter_build_info", "Always 1, for each component that this process runs.",
           {{"component", component}, {"version", std::string(kVersion)}})
      .Set(1);
}

}  // namespace arbiter
