// Interprets a program's action steps and control flow.

#ifndef ARBITER_ENGINE_RULES_STEPS_INTERPRETER_H_
#define ARBITER_ENGINE_RULES_STEPS_INTERPRETER_H_

#include <string_view>

#include "engine/rules/steps/actions.h"

namespace arbiter::engine {

// Does one step that is not a task, and returns the next.
StepIndex TakeStep(const StepContext& context, const Program& program, StepIndex at);

// Runs steps that cannot wait, with the frame's variables. `rule` names what they belong to.
void RunSteps(Transaction& txn, const Program& program, StepIndex first, const Frame& frame,
              std::string_view rule);
// Like RunSteps, for a whole program with variables of its own.
void RunHook(Transaction& txn, const Program& hook, const Frame& frame, std::string_view rule);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_STEPS_INTERPRETER_H_
