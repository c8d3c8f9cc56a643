#include "services/resolver/gameplay_metrics.h"

#include "absl/types/span.h"

namespace arbiter::resolver {
namespace {

NumberedLabel RunEndings() {
  NumberedLabel endings = NumberedLabel::Of("ending", v1::Ending_descriptor());
  endings.values.erase(v1::ENDING_REFUSED);
  return endings;
}

bool IsRefused(const v1::Event& event) { return event.completion().ending() == v1::ENDING_REFUSED; }

}  // namespace

const v1::Refusal* OverrunIn(const v1::Event& event) {
  const v1::Refusal& refusal =
      IsRefused(event) ? event.completion().refusal() : event.failure().refusal();
  return refusal.reason() == v1::REASON_BUDGET_EXCEEDED ? &refusal : nullptr;
}

GameplayMetrics::GameplayMetrics(metrics::Registry& registry, size_t ability_labels)
    : registry_(registry),
      ability_labels_(ability_labels),
      other_activations_(AddActivations("(other)")),
      events_(registry, "arbiter_events_total", "Events committed, by kind.",
              NumberedLabel::KindOf(v1::Event::descriptor())),
      endings_(registry, "arbiter_ability_endings_total", "Runs of abilities, by how they ended.",
               RunEndings()),
      refusals_(registry, "arbiter_refusals_total", "Commands that the rules refused, by reason.",
                NumberedLabel::Of("reason", v1::Reason_descriptor())),
      failures_(registry, "arbiter_rule_failures_total",
                "Steps, ticks and modifiers that did not happen, by reason.",
                NumberedLabel::Of("reason", v1::Reason_descriptor())),
      mail_undelivered_(AddCounter(registry, "arbiter_mail_undelivered_total",
                                   "Letters that could not be delivered, and were turned back.")),
      mail_dropped_(AddCounter(registry, "arbiter_mail_dropped_total",
                               "Returned letters and payments whose recipients no longer exist.")),
      overruns_(registry, "arbiter_budget_overruns_total",
                "Commands and timers that were undone for passing the budget.",
                {"work", {{v1::Event::kCompletion, "command"}, {v1::Event::kFailure, "timer"}}}) {}

void GameplayMetrics::Count(const engine::EventTally& tally) {
  const auto add = [](const CounterTable& table, absl::Span<const int> counts) {
    for (size_t i = 0; i < counts.size(); ++i) {
      if (counts[i] != 0) table.Increment(static_cast<int>(i), counts[i]);
    }
  };
  add(events_, tally.kinds);
  add(endings_, tally.endings);
  if (tally.mail_undelivered != 0) mail_undelivered_.Increment(tally.mail_undelivered);
  if (tally.mail_dropped != 0) mail_dropped_.Increment(tally.mail_dropped);
  for (const auto& [ability, count] : tally.activations) ActivationsOf(ability).Increment(count);
  for (const v1::Event& event : tally.notable) {
    if (event.has_failure()) failures_.Increment(event.failure().refusal().reason());
    if (IsRefused(event)) refusals_.Increment(event.completion().refusal().reason());
    if (OverrunIn(event) != nullptr) overruns_.Increment(event.kind_case());
  }
}

metrics::Counter& GameplayMetrics::ActivationsOf(const std::string& ability) {
  if (const auto known = activations_.find(ability); known != activations_.end())
    return *known->second;
  if (activations_.size() >= ability_labels_) return other_activations_;
  return *(activations_[ability] = &AddActivations(ability));
}

metrics::Counter& GameplayMetrics::AddActivations(const std::string& ability) {
  return AddCounter(registry_, "arbiter_ability_activations_total",
                    "Runs of abilities that started, by ability, up to a cap on names.",
                    {{"ability", ability}});
}

}  // namespace arbiter::resolver
