#include "engine/rules/attributes/bound_shifts.h"

#include <algorithm>
#include <cmath>
#include <variant>
#include <vector>

#include "engine/rules/entities/presence.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

using FollowMax = Attribute::FollowMax;

// However often a value changes before propagation ends, `on_change` runs once, for the net change.
void SignalChange(Transaction& txn, Entity& entity, AttributeId attribute, double previous,
                  double current) {
  if (txn.pack.attributes[attribute].on_change.empty() || IsSpawning(txn, entity)) return;
  for (Signal& signal : txn.pending.signals) {
    auto* changed = std::get_if<Signal::Changed>(&signal.what);
    if (signal.entity != &entity || changed == nullptr || changed->attribute != attribute) continue;
    changed->current = current;
    return;
  }
  txn.pending.signals.push_back({&entity, Signal::Changed{attribute, previous, current}});
}

// The base that `follow_max` gives under a new maximum, before clamping.
double Followed(const Attribute& def, const AttributeValue& from, double max) {
  if (max == from.max || !std::isfinite(from.max)) return from.base;
  double base = from.base;
  // Multiplying first is exact for whole numbers.
  if (def.follow_max == FollowMax::kRatio && from.max > 0) base = base * max / from.max;
  if (def.follow_max == FollowMax::kDelta) base += max - from.max;
  return std::isfinite(base) ? base : max;
}

// The excess is restored only as far as the bounds have loosened.
double BaseUnder(const Attribute& def, const BoundShift& shift, const AttributeValue& bounds) {
  const double followed = Followed(def, shift.from, bounds.max);
  if (def.follow_max == FollowMax::kRatio) return followed + shift.excess;
  const double rise = bounds.max > shift.from.max ? bounds.max - shift.from.max : 0;
  const double fall = bounds.min < shift.from.min ? shift.from.min - bounds.min : 0;
  return followed +
         std::clamp(shift.excess, -fall - (def.follow_max == FollowMax::kDelta ? rise : 0), rise);
}

void CatchUp(Transaction& txn, Entity& entity, const BoundShift& shift) {
  const AttributeValue& value = *entity.attributes().Find(shift.key);
  if (shift.announced &&
      (value.base != shift.announced->base || value.current != shift.announced->current))
    AnnounceAttribute(txn, entity, *shift.announced, value);
}

}  // namespace

void FollowBounds(Transaction& txn, Entity& entity, const AttributeValue& before,
                  AttributeValue& value) {
  const Attribute& def = txn.pack.attributes[value.key];
  if (entity.bound_shifts().Find(value.key) == nullptr) {
    AttributeValue from = before;
    // A new attribute's first bounds do not count as a change for `follow_max`.
    if (!std::isfinite(from.max)) from.max = value.max;
    txn.state.Put(entity, BoundShift{value.key, from});
  }
  if (def.derived) return;
  value.base = value.Snapped(
      before.base, BaseUnder(def, *entity.bound_shifts().Find(value.key), value), /*sum=*/false);
  if (def.bounds_hold_base) value.base = value.Bounded(value.base);
}

void NoteWrite(Transaction& txn, Entity& entity, const AttributeValue& value, double proposed,
               bool overrides) {
  const BoundShift* row = entity.bound_shifts().Find(value.key);
  if (row == nullptr) return;
  BoundShift shift = *row;
  const Attribute& def = txn.pack.attributes[value.key];
  const double before = entity.attributes().Find(value.key)->base;
  if (overrides) {
    shift.from = value;
    shift.excess = 0;
  } else if (def.follow_max == FollowMax::kRatio) {
    shift.excess += std::min(proposed, value.base) - before;
  } else {
    shift.excess += (Followed(def, shift.from, value.max) - before) + (proposed - value.base);
    shift.from = value;
  }
  // Bounds that have only loosened are not in a temporary dip, so dependents can be told at once.
  if (shift.announced && value.max >= shift.announced->max && value.min <= shift.announced->min) {
    CatchUp(txn, entity, shift);
    shift.announced.reset();
  }
  txn.state.Put(entity, shift);
}

void AnnounceAttribute(Transaction& txn, Entity& entity, const AttributeValue& before,
                       const AttributeValue& after) {
  txn.Emit(&entity, AttributeChanged{after.key, after.base, after.current, before.current});
  txn.Touched(entity, AspectOf(after.key));
  SignalChange(txn, entity, after.key, before.current, after.current);
}

bool EndBoundShifts(Transaction& txn) {
  if (txn.state.bound_shifts().empty()) return false;
  for (const auto& [id, attribute] :
       std::vector(txn.state.bound_shifts().begin(), txn.state.bound_shifts().end())) {
    Entity& entity = *txn.state.Find(id);
    CatchUp(txn, entity, *entity.bound_shifts().Find(attribute));
    txn.state.Erase<BoundShift>(entity, attribute);
  }
  Propagate(txn);
  return true;
}

}  // namespace arbiter::engine
