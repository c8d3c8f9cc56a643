#include "engine/rules/world/explain.h"

#include <optional>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/model/aggregator.h"
#include "engine/model/derived_state.h"
#include "engine/rules/effects/spec.h"

namespace arbiter::engine {
namespace {

using Kind = Trace::Kind;

void ShowFormula(const Transaction& txn, const Formula* formula, const Frame& frame) {
  if (formula != nullptr) (void)txn.evaluate.Any(*formula, frame);
}

void ExplainModifier(Transaction& txn, const Entity& entity, const ActiveEffect& effect,
                     size_t index, const Contributions& counted) {
  const Effect& def = txn.pack.effects[effect.effect];
  const Modifier& modifier = def.modifiers[index];
  const std::optional<double> magnitude = effect.magnitudes[index];
  const Trace::Scope traced(txn.trace, Kind::kModifier, def.place, [&] {
    std::string text =
        absl::StrCat(txn.pack.Name(effect.effect), " from ", txn.view.NameOf(effect.source));
    if (magnitude)
      absl::StrAppend(&text, ": ", NameOf(modifier.op), " ",
                      Shown(Stacked(modifier.op, *magnitude, effect.stacks)));
    if (effect.stacks > 1) absl::StrAppend(&text, " for ", effect.stacks, " stacks");
    if (modifier.channel != 0) absl::StrAppend(&text, " in channel ", modifier.channel);
    if (effect.inhibited) return text + ", not counted while it is inhibited";
    if (!magnitude) return text + ", not counted while its condition is false";
    const auto is_this = [&](const Contribution& each) {
      return each.effect == effect.key && each.modifier == &modifier;
    };
    return absl::c_any_of(counted, is_this) ? text : text + ", not counted beside a stronger one";
  });
  ShowFormula(txn, modifier.condition.get(), FrameOf(effect, entity));
  if (magnitude) ShowFormula(txn, &modifier.value, FrameOf(effect, entity));
}

}  // namespace

void ExplainAttribute(Transaction& txn, const Entity& entity, AttributeId attribute) {
  const Attribute& def = txn.pack.attributes[attribute];
  const AttributeValue& value = *entity.attributes().Find(attribute);
  const Frame frame{.self = entity.id()};
  const Trace::Scope whole(txn.trace, Kind::kRule, "", [&] {
    return absl::StrCat(entity.name(), ".", txn.pack.Name(attribute), " = ", Shown(value.current));
  });
  {
    const Trace::Scope base(txn.trace, Kind::kNote, "",
                            [&] { return "its base is " + Shown(value.base); });
    if (def.derived) ShowFormula(txn, &def.base, frame);
  }

  const Contributions counted = CountedModifiers(txn.pack, entity, attribute);
  for (const ActiveEffect& effect : entity.effects()) {
    for (size_t i = 0; i < effect.magnitudes.size(); ++i) {
      if (txn.pack.effects[effect.effect].modifiers[i].attribute == attribute)
        ExplainModifier(txn, entity, effect, i, counted);
    }
  }
  Aggregator aggregator;
  for (const Contribution& each : counted) aggregator.Add(each.op, each.magnitude, each.channel);
  aggregator.Current(value.base, txn.trace);

  const auto show_bound = [&](const char* name, const std::optional<Formula>& formula,
                              double bound) {
    if (!formula) return;
    const Trace::Scope traced(txn.trace, Kind::kCheck, "",
                              [&] { return absl::StrCat("its ", name, " is ", Shown(bound)); });
    ShowFormula(txn, &*formula, frame);
  };
  show_bound("min", def.min, value.min);
  show_bound("max", def.max, value.max);
}

}  // namespace arbiter::engine
