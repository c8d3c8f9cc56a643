#include "engine/effects/spec.h"

#include <algorithm>
#include <utility>

#include "engine/attributes/aggregator.h"

namespace arbiter::engine {

Frame FrameOf(const ActiveEffect& effect, const Entity& target) {
  return {.self = target.id(),
          .source = effect.source,
          .target = target.id(),
          .level = effect.level,
          .stacks = static_cast<double>(effect.stacks),
          .values = effect.values,
          .snapshots = effect.snapshots};
}

OrRefusal<ActiveEffect> Capture(Transaction& txn, const Entity& target, const Spec& spec,
                                uint32_t stacks) {
  const Captures& captures = txn.pack.effects[spec.effect].captures;
  for (const std::string& name : captures.required_values) {
    if (std::ranges::find(spec.values, name, &CallerValue::name) == spec.values.end())
      return LacksValue(name);
  }
  ActiveEffect effect{.effect = spec.effect,
                      .source = spec.source,
                      .level = spec.level,
                      .stacks = stacks,
                      .values = spec.values};
  // An inner snapshot comes before the one that it is in, so each can read those so far.
  for (const Captures::Snapshot& snapshot : captures.snapshots) {
    OrRefusal<Value> value = txn.evaluate.Any(snapshot.formula, FrameOf(effect, target));
    if (!value.ok() && snapshot.required) return value.refusal();
    effect.snapshots.push_back(value.ok() ? std::move(*value) : Value());
  }
  return effect;
}

OrRefusal<Magnitudes> ComputeMagnitudes(Transaction& txn, const Entity& target,
                                        const ActiveEffect& effect) {
  const Frame frame = FrameOf(effect, target);
  Magnitudes magnitudes;
  for (const Modifier& modifier : txn.pack.effects[effect.effect].modifiers) {
    magnitudes.push_back(0);
    if (target.attributes().Find(modifier.attribute) == nullptr) continue;
    const OrRefusal<double> magnitude = txn.evaluate.Number(modifier.value, frame);
    if (!magnitude.ok()) return magnitude.refusal();
    magnitudes.back() = *magnitude;
  }
  txn.budget.Spend(std::ssize(magnitudes));
  return magnitudes;
}

OrRefusal<Writes> ComputeWrites(Transaction& txn, const Entity& target,
                                const ActiveEffect& effect) {
  const OrRefusal<Magnitudes> magnitudes = ComputeMagnitudes(txn, target, effect);
  if (!magnitudes.ok()) return magnitudes.refusal();
  Writes writes;
  for (const Modifier& modifier : txn.pack.effects[effect.effect].modifiers) {
    const double magnitude = Stacked(modifier.op, (*magnitudes)[writes.size()], effect.stacks);
    writes.push_back({modifier.attribute, modifier.op, magnitude, effect.source, effect.level});
  }
  return writes;
}

}  // namespace arbiter::engine
