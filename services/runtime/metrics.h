// Shorthand over prometheus-cpp. Every series is created up front where possible, since rate()
// cannot see the first increase of a series that appears later.

#ifndef ARBITER_SERVICES_RUNTIME_METRICS_H_
#define ARBITER_SERVICES_RUNTIME_METRICS_H_

#include <algorithm>
#include <chrono>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "google/protobuf/descriptor.h"
#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "services/runtime/executor.h"

namespace arbiter {

// Adding a series again, as two services in one process may, gives the same one.
prometheus::Counter& AddCounter(prometheus::Registry& registry, const std::string& name,
                                const std::string& help, const prometheus::Labels& labels = {});
prometheus::Gauge& AddGauge(prometheus::Registry& registry, const std::string& name,
                            const std::string& help, const prometheus::Labels& labels = {});
// A histogram of counts.
prometheus::Histogram& AddSizes(prometheus::Registry& registry, const std::string& name,
                                const std::string& help);

// A histogram of times, in seconds.
class Durations {
 public:
  Durations(prometheus::Registry& registry, const std::string& name, const std::string& help,
            const prometheus::Labels& labels = {});
  // One stage on a command's way through the services.
  static Durations OfStage(prometheus::Registry& registry, const std::string& stage);

  void Observe(Micros time) const {
    histogram_->Observe(std::chrono::duration<double>(std::max(time, Micros(0))).count());
  }

 private:
  prometheus::Histogram* histogram_;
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
  CounterTable(prometheus::Registry& registry, const std::string& name, const std::string& help,
               const NumberedLabel& label, prometheus::Labels others = {});

  // A number that the label does not have is not counted.
  void Increment(int number, double by = 1) const;

 private:
  absl::flat_hash_map<int, prometheus::Counter*> counters_;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_METRICS_H_
