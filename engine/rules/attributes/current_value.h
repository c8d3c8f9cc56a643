// Keeps current values and bounds consistent with their inputs. These functions record what they
// touch, and the caller propagates.

#ifndef ARBITER_ENGINE_RULES_ATTRIBUTES_CURRENT_VALUE_H_
#define ARBITER_ENGINE_RULES_ATTRIBUTES_CURRENT_VALUE_H_

#include <string_view>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Stores `value`, with its current value rebuilt. Refuses, storing nothing, if that is not finite.
MaybeRefusal StoreAttribute(Transaction& txn, Entity& entity, const AttributeValue& value);

// Refuses a number that the whole attribute `name` could not hold exactly.
MaybeRefusal CheckWhole(std::string_view name, double number);

// Rebuilds a current value after its modifiers changed. An attribute that the entity lacks is
// skipped.
MaybeRefusal Recompute(Transaction& txn, Entity& entity, AttributeId attribute);

// Computes an attribute's bounds again, and its base if that is derived. A formula that fails keeps
// its last value. The base follows its bounds, unless the entity is spawning.
MaybeRefusal RefreshFormulas(Transaction& txn, Entity& entity, AttributeId attribute);

// Clamps a base that has been left outside its bounds.
void CutBase(Transaction& txn, Entity& entity, AttributeId attribute);

// If `held`, stops the entity's bounds from tightening. Otherwise applies their net change.
void HoldBounds(Transaction& txn, Entity& entity, bool held);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ATTRIBUTES_CURRENT_VALUE_H_
