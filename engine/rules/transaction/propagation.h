// Brings up to date everything that depends on what a transaction has touched, in four passes:
//
//   1. Bounds, derived bases and live modifiers, over and over until no number moves. No steps run.
//   2. `remove_when` and `active_while`.
//   3. `on_change`, and abilities that tags, grants and avatars start or cancel.
//   4. `wait_until`.
//
// The last three passes can run any rule, and each rule propagates its own changes first: depth
// first, as in Unreal.

#ifndef ARBITER_ENGINE_RULES_TRANSACTION_PROPAGATION_H_
#define ARBITER_ENGINE_RULES_TRANSACTION_PROPAGATION_H_

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

void Propagate(Transaction& txn);

// Whether propagating this change could have any effect.
bool IsFollowed(Transaction& txn, const Touch& touch);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_TRANSACTION_PROPAGATION_H_
