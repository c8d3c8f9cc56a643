// Shorthand for declaring metrics. Every series is created up front where possible, since rate()
// cannot see the first increase of a series that appears later.

#ifndef ARBITER_SERVICES_RUNTIME_METRICS_H_
#define ARBITER_SERVICES_RUNTIME_METRICS_H_

#include <algorithm>
#include <chrono>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "google/protobuf/descriptor.h"
#include "services/runtime/executor.h"
#include "services/runtime/metric_registry.h"

namespace arbiter {

metrics::Counter& AddCounter(metrics::Registry& registry, const std::string& name,
                             const std::string& help, const metrics::Labels& labels = {});
metrics::Gauge& AddGauge(metrics::Registry& registry, const std::string& name,
                         const std::string& help, const metrics::Labels& labels = {});
// A histogram of counts.
metrics::Histogram& AddSizes(metrics::Registry& registry, const std::string& name,
                             const std::string& help);

// A histogram of times, in seconds.
class Durations {
 public:
  Durations(metrics::Registry& registry, const std::string& name, const std::string& help,
            const metrics::Labels& labels = {});
  // One stage on a command's way through the services.
  static Durations OfStage(metrics::Registry& registry, const std::string& stage);

  void Observe(Micros time) const {
    histogram_->Observe(std::chrono::duration<double>(std::max(time, Micros(0))).count());
  }

 private:
  metrics::Histogram* histogram_;
};

// A label with a fixed set of values, each of which has a number.
struct NumberedLabel {
  std::string name;
  absl::flat_hash_map<int, std::string> values;

  // REASON_NOT_GRANTED is `not_granted`. The enum's zero is left out.
  static NumberedLabel Of(std::string name, const google::protobuf::EnumDescriptor* values);
  // The names of the fields of the oneof `kind`.
  static NumberedLabel KindOf(const google::protobuf::Descriptor* message);
};

// A counter for each value of a label. Thread-safe.
class CounterTable {
 public:
  CounterTable(metrics::Registry& registry, const std::string& name, const std::string& help,
               const NumberedLabel& label, metrics::Labels others = {});

  // A number that the label does not have is not counted.
  void Increment(int number, double by = 1) const;

 private:
  absl::flat_hash_map<int, metrics::Counter*> counters_;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_METRICS_H_
