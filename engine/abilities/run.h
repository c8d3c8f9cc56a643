// Ends and cancels the runs of abilities.

#ifndef ARBITER_ENGINE_ABILITIES_RUN_H_
#define ARBITER_ENGINE_ABILITIES_RUN_H_

#include "absl/functional/function_ref.h"
#include "engine/state/transaction.h"

namespace arbiter::engine {

// In order: its hooks; its cues, tags and any grant that was leaving; runs that wait for its end. A
// run that has already ended is ignored.
void EndRun(Transaction& txn, Entity& owner, Handle handle, const Completion& completion);

// Ends the runs that pass `test`, oldest first, whether or not they are cancellable.
void EndRuns(Transaction& txn, Entity& owner, Ending ending,
             absl::FunctionRef<bool(const Run&)> test);
void EndRunsOf(Transaction& txn, Entity& owner, AbilityId ability, Ending ending);

// Whether it runs because of what its owner has, and no request waits for it.
bool IsPassive(const Entity& owner, const Run& run);
bool IsCancellable(const Transaction& txn, const Run& run);

// Cancels the runs that match and allow it. Refuses if some match, and none allows it.
MaybeRefusal CancelRuns(Transaction& txn, Entity& owner, const AbilityQuery& query,
                        Handle spared = Handle::kNone);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_ABILITIES_RUN_H_
