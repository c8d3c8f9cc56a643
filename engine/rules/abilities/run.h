// Ends and cancels the runs of abilities.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_RUN_H_
#define ARBITER_ENGINE_RULES_ABILITIES_RUN_H_

#include "absl/functional/function_ref.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// In order: runs the hooks; removes the run's cues, tags and any leaving grant; wakes the runs that
// wait for its end. A run that has already ended is ignored.
void EndRun(Transaction& txn, Entity& owner, Handle handle, const Completion& completion);

// Ends the runs that pass `test`, oldest first, whether or not they are cancellable.
void EndRuns(Transaction& txn, Entity& owner, Ending ending,
             absl::FunctionRef<bool(const Run&)> test);
void EndRunsOf(Transaction& txn, Entity& owner, AbilityId ability, Ending ending);

// Whether the ability is `on_grant` or has a held `tag_present` tag, and no request awaits the run.
bool IsPassive(const Entity& owner, const Run& run);
bool IsCancellable(const Transaction& txn, const Run& run);

// Cancels the matching runs that are cancellable. Refuses if some match but none is cancellable.
MaybeRefusal CancelRuns(Transaction& txn, Entity& owner, const AbilityQuery& query,
                        Handle spared = Handle::kNone);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_RUN_H_
