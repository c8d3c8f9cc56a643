// Starts the runs of abilities.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_ACTIVATION_H_
#define ARBITER_ENGINE_RULES_ABILITIES_ACTIVATION_H_

#include "absl/functional/function_ref.h"
#include "engine/rules/abilities/checks.h"

namespace arbiter::engine {

// Runs the ability up to its first wait. A refusal means that nothing changed.
MaybeRefusal Activate(Transaction& txn, Entity& owner, const Activation& activation);

// Calls `attempt` for the ability that the query names, or for each granted ability that has any of
// the query's tags, in order of grant. If all are refused, returns the first refusal.
MaybeRefusal TryEach(const Transaction& txn, const Entity& owner, const AbilityQuery& query,
                     absl::FunctionRef<MaybeRefusal(AbilityId)> attempt);

// Moves a run to another group, as if it were starting in it.
MaybeRefusal SetGroup(Transaction& txn, Entity& owner, Handle handle, Group group);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_ACTIVATION_H_
