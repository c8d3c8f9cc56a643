// An ability's cooldown and costs.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_COMMIT_H_
#define ARBITER_ENGINE_RULES_ABILITIES_COMMIT_H_

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

MaybeRefusal CheckCooldown(const Transaction& txn, const Entity& owner, AbilityId ability);
// For a run that has not started. If rules can alter a cost, this pays it and then rolls back.
MaybeRefusal CheckCosts(Transaction& txn, const Entity& owner, const Run& run, const Frame& frame);

// Checks again, then starts the cooldown, pays the costs or both, as `part` says. Then wakes the
// runs that wait for the commit. A refusal means that nothing changed.
// `just_checked` says that nothing but the run's own row has changed since its checks passed.
MaybeRefusal Commit(Transaction& txn, Entity& owner, const Run& run, const Frame& frame,
                    CommitPart part, bool just_checked = false);

// Gives back what a run took from its owner's attributes and items.
void Refund(Transaction& txn, Entity& owner, const Payment& paid);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_COMMIT_H_
