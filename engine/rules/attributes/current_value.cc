#include "engine/rules/attributes/current_value.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/strings/str_cat.h"
#include "engine/model/derived_state.h"
#include "engine/rules/attributes/bound_shifts.h"
#include "engine/rules/entities/presence.h"
#include "engine/values/rounding.h"

namespace arbiter::engine {
namespace {

double WholeBelow(double number) {
  return std::clamp(std::floor(SnapToWhole(number)), -kLargestWhole, kLargestWhole) + 0.0;
}

MaybeRefusal Store(Transaction& txn, Entity& entity, AttributeValue value, bool shifted) {
  txn.budget.Spend(1 + entity.ScanCost());
  const bool bound_base = txn.pack.attributes[value.key].bounds_hold_base;
  const bool whole = txn.pack.attributes[value.key].whole;
  if (whole) value.base = WholeBelow(value.base);
  const double modified =
      Modified(txn.pack, entity, value.key, bound_base ? value.Bounded(value.base) : value.base);
  if (!std::isfinite(modified)) {
    return Refusal{.reason = Reason::kNotFinite,
                   .message = absl::StrCat(txn.pack.Name(value.key), " would not be finite")};
  }
  value.current = value.Bounded(whole ? WholeBelow(modified) : modified) + 0.0;  // Turns -0 into 0.

  const AttributeValue before = *entity.attributes().Find(value.key);
  const bool changed = value.base != before.base || value.current != before.current;
  if (changed || value.min != before.min || value.max != before.max) txn.state.Put(entity, value);
  if (!changed) return std::nullopt;
  const BoundShift* shift = entity.bound_shifts().Find(value.key);
  if (shift != nullptr && shift->announced) return std::nullopt;
  if (shifted) {
    txn.state.Edit<BoundShift>(entity, value.key, [&](BoundShift& row) { row.announced = before; });
  } else {
    AnnounceAttribute(txn, entity, before, value);
  }
  return std::nullopt;
}

}  // namespace

MaybeRefusal CheckWhole(std::string_view name, double number) {
  if (std::abs(number) > kLargestWhole)
    return Refusal{
        .reason = Reason::kLimitReached,
        .message = absl::StrCat(name, " would pass ", Shown(std::copysign(kLargestWhole, number)),
                                ", the limit of a whole number")};
  if (number == std::floor(number)) return std::nullopt;
  return Refusal{
      .reason = Reason::kNotFinite,
      .message = absl::StrCat(name, " is a whole number, so it would lose the fraction of ",
                              Shown(number), "; round that, or give ", name, " a round")};
}

MaybeRefusal StoreAttribute(Transaction& txn, Entity& entity, const AttributeValue& value) {
  return Store(txn, entity, value, /*shifted=*/false);
}

MaybeRefusal Recompute(Transaction& txn, Entity& entity, AttributeId attribute) {
  const AttributeValue* value = entity.attributes().Find(attribute);
  if (value == nullptr) return std::nullopt;
  // The attribute's value at some channel may have changed, even if its current value has not.
  txn.Touched(entity, AspectOf(attribute));
  return StoreAttribute(txn, entity, *value);
}

MaybeRefusal RefreshFormulas(Transaction& txn, Entity& entity, AttributeId attribute) {
  const Attribute& def = txn.pack.attributes[attribute];
  const AttributeValue before = *entity.attributes().Find(attribute);
  AttributeValue value = before;
  MaybeRefusal fault;
  const auto refresh = [&](const Formula& formula, double& number) {
    const OrRefusal<double> result =
        txn.evaluate.Number(formula, {.self = entity.id(), .live = true});
    if (result.ok()) {
      number = *result;
    } else {
      fault = result.refusal();
    }
  };
  if (def.derived) refresh(def.base, value.base);
  if (def.min) refresh(*def.min, value.min);
  if (def.max) refresh(*def.max, value.max);
  if (def.whole && std::isfinite(value.min)) value.min = 0 - WholeBelow(-value.min);
  if (def.whole && std::isfinite(value.max)) value.max = WholeBelow(value.max);
  if (entity.placement().bounds_held) {
    if (std::isfinite(before.min)) value.min = std::min(value.min, before.min);
    if (std::isfinite(before.max)) value.max = std::max(value.max, before.max);
  }
  const bool shifted =
      (value.min != before.min || value.max != before.max) && !IsSpawning(txn, entity);
  if (shifted) FollowBounds(txn, entity, before, value);
  if (def.derived && def.bounds_hold_base) value.base = value.Bounded(value.base);
  MaybeRefusal refusal = Store(txn, entity, value, shifted);
  return fault ? fault : refusal;
}

void CutBase(Transaction& txn, Entity& entity, AttributeId attribute) {
  if (!txn.pack.attributes[attribute].bounds_hold_base || IsSpawning(txn, entity)) return;
  AttributeValue value = *entity.attributes().Find(attribute);
  if (value.Bounded(value.base) == value.base) return;
  value.base = value.Bounded(value.base);
  // This cannot fail: the current value was already made from the bounded base.
  StoreAttribute(txn, entity, value);
}

void HoldBounds(Transaction& txn, Entity& entity, bool held) {
  if (entity.placement().bounds_held == held) return;
  txn.state.EditPlacement(entity, [&](Placement& placement) { placement.bounds_held = held; });
  if (held) return;
  for (const AttributeId attribute :
       entity.attributes().KeysWhere([&](const AttributeValue& value) {
         return txn.pack.attributes[value.key].min || txn.pack.attributes[value.key].max;
       }))
    txn.Report(entity, txn.pack.Name(attribute), RefreshFormulas(txn, entity, attribute));
}

}  // namespace arbiter::engine
