// Keeps a service's metrics for Prometheus to scrape.

#ifndef ARBITER_SERVICES_RUNTIME_POSIX_PROMETHEUS_REGISTRY_H_
#define ARBITER_SERVICES_RUNTIME_POSIX_PROMETHEUS_REGISTRY_H_

#include <memory>
#include <string>
#include <vector>

#include "services/runtime/metric_registry.h"

namespace arbiter {

class PrometheusRegistry final : public metrics::Registry {
 public:
  PrometheusRegistry();
  ~PrometheusRegistry() override;

  metrics::Counter& AddCounter(const metrics::Series& series) override;
  metrics::Gauge& AddGauge(const metrics::Series& series) override;
  metrics::Histogram& AddHistogram(const metrics::Series& series,
                                   const std::vector<double>& bounds) override;

  // Every series, in Prometheus' text format.
  std::string Scrape() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_POSIX_PROMETHEUS_REGISTRY_H_
