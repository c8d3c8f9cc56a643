// Makes bounds and `follow_max` act on their net change over one command, timer or move, so that a
// temporary dip in a maximum neither lowers nor raises the attribute.
//
// When an attribute's bounds first move, a BoundShift row records its base and bounds. From then on
// the base is computed from that row, so steps always see it within its bounds, and a bound that
// returns restores what it cut. Dependents are not notified meanwhile: watchers, `on_change`,
// conditions and other live formulas keep the value that was last announced. The end of the
// transaction drops the rows and announces the net change.
//
// A move or an upgrade is several transactions. Across those, Placement::bounds_held keeps the
// bounds from tightening at all.

#ifndef ARBITER_ENGINE_RULES_ATTRIBUTES_BOUND_SHIFTS_H_
#define ARBITER_ENGINE_RULES_ATTRIBUTES_BOUND_SHIFTS_H_

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Sets `value.base` to suit the new bounds in `value`.
void FollowBounds(Transaction& txn, Entity& entity, const AttributeValue& before,
                  AttributeValue& value);

// Call before storing a write. `proposed` is the base that the write asked for, and `value` holds
// that base after clamping. If the write `overrides`, the earlier base is forgotten.
void NoteWrite(Transaction& txn, Entity& entity, const AttributeValue& value, double proposed,
               bool overrides);

// Tells watchers and `on_change` that the attribute has changed from `before`, and marks it as
// touched.
void AnnounceAttribute(Transaction& txn, Entity& entity, const AttributeValue& before,
                       const AttributeValue& after);

// Makes every shift final, and propagates. Returns whether there were any shifts.
bool EndBoundShifts(Transaction& txn);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ATTRIBUTES_BOUND_SHIFTS_H_
