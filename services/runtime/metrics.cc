#include "services/runtime/metrics.h"

#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"

namespace arbiter {

metrics::Counter& AddCounter(metrics::Registry& registry, const std::string& name,
                             const std::string& help, const metrics::Labels& labels) {
  return registry.AddCounter({name, help, labels});
}

metrics::Gauge& AddGauge(metrics::Registry& registry, const std::string& name,
                         const std::string& help, const metrics::Labels& labels) {
  return registry.AddGauge({name, help, labels});
}

metrics::Histogram& AddSizes(metrics::Registry& registry, const std::string& name,
                             const std::string& help) {
  return registry.AddHistogram({name, help}, {0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 1024, 4096});
}

Durations::Durations(metrics::Registry& registry, const std::string& name, const std::string& help,
                     const metrics::Labels& labels)
    : histogram_(&registry.AddHistogram(
          {name, help, labels}, {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                 0.1, 0.25, 0.5, 1, 2.5, 10})) {}

Durations Durations::OfStage(metrics::Registry& registry, const std::string& stage) {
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

CounterTable::CounterTable(metrics::Registry& registry, const std::string& name,
                           const std::string& help, const NumberedLabel& label,
                           metrics::Labels others) {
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
