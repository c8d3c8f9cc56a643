// The stacks that ability sets have given, which last as long as those sets do.
//
// Each time that a set applies an effect, its grant takes a claim on one stack. Other applications
// may join the same instance, and their stacks are loose. Timers and removals take only loose
// stacks. An instance shows no more stacks than its limit, and counts the rest as its `surplus`, so
// that each kind of stack outlives the other.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_CLAIMS_H_
#define ARBITER_ENGINE_RULES_EFFECTS_CLAIMS_H_

#include <cstdint>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Splits `total` between the effect's `stacks`, up to `most`, and its `surplus`.
void SetStacks(ActiveEffect& effect, uint32_t total, uint32_t most);

// For an instance that has only claimed stacks left: resets its level, source and lifetime to what
// the newest claiming ability set would apply.
void RevertToGiver(const Transaction& txn, const Entity& entity, ActiveEffect& effect);

// For a claimed instance that must end anyway: makes its ability sets reapply it when they can.
void Withhold(Transaction& txn, Entity& entity, Handle effect);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_CLAIMS_H_
