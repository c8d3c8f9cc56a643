// Queues an activation that arrives shortly before its cooldown ends. An entity has at most one
// queued activation.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_QUEUE_H_
#define ARBITER_ENGINE_RULES_ABILITIES_QUEUE_H_

#include "engine/rules/abilities/checks.h"

namespace arbiter::engine {

// Activates the ability, or queues it if its cooldown ends within the ability's `queue` time.
MaybeRefusal ActivateOrQueue(Transaction& txn, Entity& owner, const Activation& activation);

// Starts the queued activation if possible. With `at_deadline`, it fails if it cannot start.
void TryQueued(Transaction& txn, Entity& owner, bool at_deadline);

// Ends the queued activation without starting it, if there is one that matches.
void DropQueued(Transaction& txn, Entity& owner, const AbilityQuery& query,
                const Completion& completion = {Ending::kCancelled});

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_QUEUE_H_
