// Carries out one command within a transaction.

#ifndef ARBITER_ENGINE_RULES_WORLD_PERFORM_H_
#define ARBITER_ENGINE_RULES_WORLD_PERFORM_H_

#include "engine/rules/transaction/transaction.h"
#include "engine/rules/world/command.h"

namespace arbiter::engine {

// Also runs the command's deferred work. After a refusal, the caller rolls back unless
// KeepsSideEffects says otherwise. `player` is the subject of the player that sent the command, or
// empty.
Outcome Perform(Transaction& txn, const SimpleCommand& action, Name player);

// Whether a refusal keeps its side effects: a stack's overflow, or runs woken by an immunity.
inline bool KeepsSideEffects(const Refusal& refusal) {
  return refusal.reason == Reason::kOverflow || refusal.reason == Reason::kImmune;
}

// Runs the checks of an activation, and changes nothing.
MaybeRefusal CheckActivation(Transaction& txn, const ActivateCommand& command);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_WORLD_PERFORM_H_
