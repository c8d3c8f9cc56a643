// An ability's cooldown and cost.

#ifndef ARBITER_ENGINE_ABILITIES_COMMIT_H_
#define ARBITER_ENGINE_ABILITIES_COMMIT_H_

#include "engine/state/transaction.h"

namespace arbiter::engine {

// Whether the owner could commit now: first the cooldown, then the cost.
MaybeRefusal CheckCommit(Transaction& txn, const Entity& owner, AbilityId ability,
                         const Frame& frame);

// Checks again, starts the cooldown and pays the cost. A refusal means that nothing changed.
MaybeRefusal Commit(Transaction& txn, Entity& owner, AbilityId ability, const Frame& frame);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_ABILITIES_COMMIT_H_
