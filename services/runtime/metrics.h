// Shorthand for metrics that have no labels.

#ifndef ARBITER_SERVICES_RUNTIME_METRICS_H_
#define ARBITER_SERVICES_RUNTIME_METRICS_H_

#include <string>

#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/registry.h"

namespace arbiter {

inline prometheus::Counter& AddCounter(prometheus::Registry& registry, const std::string& name,
                                       const std::string& help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry).Add({});
}

inline prometheus::Gauge& AddGauge(prometheus::Registry& registry, const std::string& name,
                                   const std::string& help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
}

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_METRICS_H_
