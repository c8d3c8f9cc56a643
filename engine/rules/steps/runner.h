// Runs the body of an ability: its forks, waits, montages and other tasks.
//
// A run has one runner at a time. A wake that arrives for one of its branches meanwhile is queued,
// and is handled once the running branch reaches its next wait.
//
// A run is refused by a `refuse` step, an atomic block with no `else`, or items that it has paid
// for and that do not fit. Before its first wait, that refuses the activation. Later, what it has
// done since it woke is undone, it gets back what it paid, and it fails.

#ifndef ARBITER_ENGINE_RULES_STEPS_RUNNER_H_
#define ARBITER_ENGINE_RULES_STEPS_RUNNER_H_

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Runs a branch until it waits or ends. If its run is already on the call stack, the wake is
// queued. A wake whose branch is gone is ignored.
void Resume(Transaction& txn, Wake wake);
void Resume(Transaction& txn, Wakes wakes);

// Runs the body of a run that has just started. `run` is what its row was made from, and is used
// up.
// Returns why the steps refused the activation, if they did. The caller then rolls back.
MaybeRefusal StartSteps(Transaction& txn, Entity& owner, Run& run);

// A run whose steps are on the call stack.
struct Running {
  // A copy of the row. Until the run pauses, only this has its latest variables, aim and event.
  Run* run;
  bool uncancellable = false;  // Whether the current step is uncancellable.
};

// Null unless the run's steps are on the call stack.
const Running* FindRunning(const Transaction& txn, Handle run);

// Resumes the branch of a run that waits on `timer`.
void OnWake(Transaction& txn, Entity& owner, Handle handle, const Timer& timer);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_STEPS_RUNNER_H_
