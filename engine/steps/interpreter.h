// Walks a program: the steps that choose, pause and stop. The first two are the Cascade's.

#ifndef ARBITER_ENGINE_STEPS_INTERPRETER_H_
#define ARBITER_ENGINE_STEPS_INTERPRETER_H_

#include <string_view>

#include "engine/pack/program.h"
#include "engine/state/transaction.h"

namespace arbiter::engine {

void RunHook(Transaction& txn, const Program& hook, const Frame& frame, std::string_view rule);
void RunBranch(Transaction& txn, Entity& owner, Handle handle, StepIndex step);

// Goes on with the branch of a run that waits on `timer`.
void OnWake(Transaction& txn, Entity& owner, Handle handle, const Timer& timer);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STEPS_INTERPRETER_H_
