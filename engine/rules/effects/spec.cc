#include "engine/rules/effects/spec.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/types/span.h"
#include "engine/model/aggregator.h"
#include "engine/model/derived_state.h"
#include "engine/model/effect_time.h"

namespace arbiter::engine {
namespace {

Frame FrameAt(const ActiveEffect& effect, EntityId target) {
  return {.self = target,
          .source = effect.source,
          .target = target,
          .level = effect.level,
          .stacks = static_cast<double>(effect.stacks),
          .context = &effect.context,
          .values = effect.values,
          .snapshots = effect.snapshots,
          .effect = effect.key,
          .own = effect.variables};
}

Frame ExecutionFrame(const ActiveEffect& effect, const Entity& target, absl::Span<Value> variables,
                     double fraction) {
  Frame frame = FrameAt(effect, target.id()).With(variables);
  frame.fraction = fraction;
  return frame;
}

// A nested snapshot comes before the one that contains it, so each can read the earlier ones.
MaybeRefusal TakeSnapshots(const Transaction& txn, EntityId target, ActiveEffect& effect) {
  const std::vector<Captures::Snapshot>& snapshots =
      txn.pack.effects[effect.effect].captures.snapshots;
  const bool early = target == EntityId::kNone;
  effect.snapshots.resize(snapshots.size());
  for (size_t i = 0; i < snapshots.size(); ++i) {
    if (!std::holds_alternative<std::monostate>(effect.snapshots[i]) ||
        (early && snapshots[i].needs_target))
      continue;
    OrRefusal<Value> value = txn.evaluate.Any(snapshots[i].formula, FrameAt(effect, target));
    if (value.ok()) {
      effect.snapshots[i] = std::move(*value);
    } else if (snapshots[i].required && !early) {
      return value.refusal();
    }
  }
  return std::nullopt;
}

}  // namespace

Frame FrameOf(const ActiveEffect& effect, const Entity& target) {
  return FrameAt(effect, target.id());
}

void TakeEarlySnapshots(const Transaction& txn, Spec& spec) {
  ActiveEffect effect = Instantiate(spec);
  TakeSnapshots(txn, EntityId::kNone, effect);
  spec.snapshots = std::move(effect.snapshots);
}

ActiveEffect Instantiate(const Spec& spec) {
  return {.effect = spec.effect,
          .source = spec.source,
          .level = spec.level,
          .values = spec.values,
          .snapshots = spec.snapshots,
          .context = spec.context,
          .extra = spec.extra,
          .parent = spec.parent};
}

MaybeRefusal Capture(const Transaction& txn, const Entity& target, ActiveEffect& effect) {
  for (const std::string& name : txn.pack.effects[effect.effect].captures.required_values) {
    if (std::ranges::find(effect.values, name, &CallerValue::name) == effect.values.end())
      return LacksValue(name);
  }
  return TakeSnapshots(txn, target.id(), effect);
}

OrRefusal<std::optional<double>> ComputeMagnitude(const Transaction& txn, const Entity& target,
                                                  const Modifier& modifier, const Frame& frame) {
  Reader read(txn.evaluate, frame);
  const bool counts =
      target.attributes().Find(modifier.attribute) != nullptr && read.Or(modifier.condition, true);
  return read.Result(counts ? read.Get<double>(&modifier.value) : std::nullopt);
}

OrRefusal<Magnitudes> ComputeMagnitudes(Transaction& txn, const Entity& target, const Effect& def,
                                        const Frame& frame) {
  Magnitudes magnitudes;
  for (const Modifier& modifier : def.modifiers) {
    const OrRefusal<std::optional<double>> magnitude =
        ComputeMagnitude(txn, target, modifier, frame);
    if (!magnitude.ok()) return magnitude.refusal();
    magnitudes.push_back(*magnitude);
  }
  txn.budget.Spend(std::ssize(magnitudes));
  return magnitudes;
}

OrRefusal<std::vector<Value>> ComputeVariables(const Transaction& txn, const Entity& target,
                                               const ActiveEffect& effect, double fraction) {
  const Effect& def = txn.pack.effects[effect.effect];
  std::vector<Value> variables(def.on_execute.variables.size());
  if (def.let.bindings.empty()) return variables;
  if (MaybeRefusal refusal = BindAll(
          txn, def.let, ExecutionFrame(effect, target, absl::MakeSpan(variables), fraction)))
    return *std::move(refusal);
  return variables;
}

OrRefusal<Writes> ComputeWrites(Transaction& txn, const Entity& target, const ActiveEffect& effect,
                                absl::Span<Value> variables, double fraction) {
  const Effect& def = txn.pack.effects[effect.effect];
  const OrRefusal<Magnitudes> magnitudes =
      ComputeMagnitudes(txn, target, def, ExecutionFrame(effect, target, variables, fraction));
  if (!magnitudes.ok()) return magnitudes.refusal();
  Writes writes;
  for (size_t i = 0; i < def.modifiers.size(); ++i) {
    const Modifier& modifier = def.modifiers[i];
    if (const std::optional<double> magnitude = (*magnitudes)[i]) {
      const bool adds = modifier.op == ModifierOp::kAdd || modifier.op == ModifierOp::kAddFinal;
      writes.push_back({modifier.attribute, modifier.op,
                        Stacked(modifier.op, *magnitude, effect.stacks) * (adds ? fraction : 1),
                        effect.source, effect.level, &effect.context, def.tags, effect.extra_tags(),
                        effect.values});
    }
  }
  return writes;
}

MaybeRefusal BindAll(const Transaction& txn, const LetStep& let, const Frame& frame) {
  Reader read(txn.evaluate, frame);
  for (const LetStep::Binding& binding : let.bindings)
    frame.variables[binding.slot] = read.Or(binding.formula, Value());
  return read.refusal();
}

}  // namespace arbiter::engine
