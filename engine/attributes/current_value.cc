#include "engine/attributes/current_value.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "engine/attributes/aggregator.h"

namespace arbiter::engine {

double Modified(const Pack& pack, const Entity& entity, AttributeId attribute, double base) {
  Aggregator aggregator;
  for (const ActiveEffect& active : entity.effects()) {
    const Effect& def = pack.effects[active.effect];
    if (active.inhibited || (def.modifies & AspectOf(attribute)) == 0) continue;
    for (size_t i = 0; i < def.modifiers.size(); ++i) {
      const Modifier& modifier = def.modifiers[i];
      if (modifier.attribute != attribute) continue;
      aggregator.Add(modifier.op, Stacked(modifier.op, active.magnitudes[i], active.stacks),
                     modifier.channel);
    }
  }
  return aggregator.Current(base);
}

MaybeRefusal StoreAttribute(Transaction& txn, Entity& entity, AttributeValue value) {
  txn.budget.Spend(1 + std::ssize(entity.effects()) / 64);
  const bool bound_base = txn.pack.attributes[value.key].bounds_hold_base;
  const double modified =
      Modified(txn.pack, entity, value.key, bound_base ? value.Bounded(value.base) : value.base);
  if (!std::isfinite(modified)) {
    return Refusal{.reason = Reason::kNotFinite,
                   .message = absl::StrCat(txn.pack.Name(value.key), " would not be finite")};
  }
  value.current = value.Bounded(modified) + 0.0;  // Turns -0 into 0.

  const AttributeValue before = *entity.attributes().Find(value.key);
  const bool changed = value.base != before.base || value.current != before.current;
  if (changed || value.min != before.min || value.max != before.max) txn.state.Put(entity, value);
  if (changed) {
    txn.Emit(&entity, AttributeChanged{value.key, value.base, value.current, before.current});
    txn.Touched(entity, AspectOf(value.key));
  }
  return std::nullopt;
}

MaybeRefusal Recompute(Transaction& txn, Entity& entity, AttributeId attribute) {
  const AttributeValue* value = entity.attributes().Find(attribute);
  return value == nullptr ? std::nullopt : StoreAttribute(txn, entity, *value);
}

MaybeRefusal RefreshBounds(Transaction& txn, Entity& entity, AttributeId attribute) {
  const Attribute& def = txn.pack.attributes[attribute];
  AttributeValue value = *entity.attributes().Find(attribute);
  MaybeRefusal fault;
  for (const auto& [formula, bound] :
       {std::pair(&def.min, &value.min), std::pair(&def.max, &value.max)}) {
    if (!*formula) continue;
    const OrRefusal<double> result = txn.evaluate.Number(**formula, {.self = entity.id()});
    if (result.ok()) {
      *bound = *result;
    } else {
      fault = result.refusal();
    }
  }
  MaybeRefusal refusal = StoreAttribute(txn, entity, value);
  return fault ? fault : refusal;
}

void CutBase(Transaction& txn, Entity& entity, AttributeId attribute) {
  if (!txn.pack.attributes[attribute].bounds_hold_base || &entity == txn.spawning) return;
  AttributeValue value = *entity.attributes().Find(attribute);
  if (value.Bounded(value.base) == value.base) return;
  value.base = value.Bounded(value.base);
  // This cannot fail: the current value was already made from the bounded base.
  StoreAttribute(txn, entity, value);
}

}  // namespace arbiter::engine
