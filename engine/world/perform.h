// Carries out one command within a transaction.

#ifndef ARBITER_ENGINE_WORLD_PERFORM_H_
#define ARBITER_ENGINE_WORLD_PERFORM_H_

#include "engine/state/transaction.h"
#include "engine/world/command.h"

namespace arbiter::engine {

// After a refusal, the caller rolls back, unless the reason is kOverflow: what a full stack does
// stands.
MaybeRefusal Perform(Transaction& txn, const Action& action);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WORLD_PERFORM_H_
