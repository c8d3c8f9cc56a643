#include "services/runtime/metrics.h"

#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"

namespace arbiter {
namespace {

using Buckets = prometheus::Histogram::BucketBoundaries;

}  // namespace

prometheus::Counter& AddCounter(prometheus::Registry& registry, const std::string& name,
                                const std::string& help, const prometheus::Labels& labels) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry).Add(labels);
}

prometheus::Gauge& AddGauge(prometheus::Registry& registry, const std::string& name,
                            const std::string& help, const prometheus::Labels& labels) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add(labels);
}

prometheus::Histogram& AddSizes(prometheus::Registry& registry, const std::string& name,
                                const std::string& help) {
  return prometheus::BuildHistogram().Name(name).Help(help).Register(registry).Add(
      {}, Buckets{0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 1024, 4096});
}

Durations::Durations(prometheus::Registry& registry, const std::string& name,
                     const std::string& help, const prometheus::Labels& labels)
    : histogram_(&prometheus::BuildHistogram().Name(name).Help(help).Register(registry).Add(
          labels, Buckets{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
                          0.25, 0.5, 1, 2.5, 10})) {}

Durations Durations::OfStage(prometheus::Registry& registry, const std::string& stage) {
  return {registry,
          "arbiter_stage_duration_seconds",
          "Time that a world's batch of work spent in each stage.",
          {{"stage", stage}}};
}

NumberedLabel NumberedLabel::Of(std::string name, const google::protobuf::EnumDescriptor* values) {
  NumberedLabel label{std::move(name)};
  const std::string_view prefix = absl::StripSuffix(values->value(0)->name(), "UNSPECIFIED");
  for (int i = 1; i < values->value_count(); ++i) {
    label.values[values->value(i)->number()] =
        absl::AsciiStrToLower(absl::StripPrefix(values->value(i)->name(), prefix));
  }
  return label;
}

NumberedLabel NumberedLabel::KindOf(const google::protobuf::Descriptor* message) {
  NumberedLabel label{"kind"};
  const google::protobuf::OneofDescriptor* kinds = message->FindOneofByName(label.name);
  for (int i = 0; i < kinds->field_count(); ++i)
    label.values[kinds->field(i)->number()] = kinds->field(i)->name();
  return label;
}

CounterTable::CounterTable(prometheus::Registry& registry, const std::string& name,
                           const std::string& help, const NumberedLabel& label,
                           prometheus::Labels others) {
  for (const auto& [number, value] : label.values) {
    others[label.name] = value;
    counters_[number] = &AddCounter(registry, name, help, others);
  }
}

void CounterTable::Increment(int number, double by) const {
  if (const auto counter = counters_.find(number); counter != counters_.end())
    counter->second->Increment(by);
}

}  // namespace arbiter
