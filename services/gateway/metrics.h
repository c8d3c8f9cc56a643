// A gateway's metrics. No label holds anything that a caller chose.

#ifndef ARBITER_SERVICES_GATEWAY_METRICS_H_
#define ARBITER_SERVICES_GATEWAY_METRICS_H_

#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/registry.h"
#include "services/runtime/metrics.h"

namespace arbiter::gateway {

struct Metrics {
  explicit Metrics(prometheus::Registry& registry)
      : jobs(AddCounter(registry, "arbiter_jobs_total",
                        "Batches of one world's operations sent to resolvers.")),
        retries(AddCounter(registry, "arbiter_job_retries_total",
                           "Jobs sent again after a redirect, break or silence.")),
        queued(AddGauge(registry, "arbiter_queued_operations",
                        "Commands and reads that have no answer yet.")),
        watchers(AddGauge(registry, "arbiter_watchers", "Open Watch streams.")),
        resyncs(AddCounter(registry, "arbiter_resyncs_total",
                           "Snapshots sent because a cursor could not be followed.")),
        slow_watchers(AddCounter(registry, "arbiter_slow_watchers_total",
                                 "Watchers cut off for falling behind.")),
        authentication_failures(AddCounter(registry, "arbiter_authentication_failures_total",
                                           "Calls without a valid token.")) {}

  prometheus::Counter& jobs;
  prometheus::Counter& retries;
  prometheus::Gauge& queued;
  prometheus::Gauge& watchers;
  prometheus::Counter& resyncs;
  prometheus::Counter& slow_watchers;
  prometheus::Counter& authentication_failures;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_METRICS_H_
