// Says how an attribute's current value is made.

#ifndef ARBITER_ENGINE_RULES_WORLD_EXPLAIN_H_
#define ARBITER_ENGINE_RULES_WORLD_EXPLAIN_H_

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Writes to the transaction's trace, and changes nothing. The entity must have the attribute.
void ExplainAttribute(Transaction& txn, const Entity& entity, AttributeId attribute);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_WORLD_EXPLAIN_H_
