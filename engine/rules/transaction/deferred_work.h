// Runs the work that is deferred to the end of a command or a timer.

#ifndef ARBITER_ENGINE_RULES_TRANSACTION_DEFERRED_WORK_H_
#define ARBITER_ENGINE_RULES_TRANSACTION_DEFERRED_WORK_H_

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Runs deferred work in order, including any that is added meanwhile. No steps may be running.
void RunDeferredWork(Transaction& txn);

// Like RunDeferredWork, for the very end of a transaction. It also makes bound shifts final.
void FinishTransaction(Transaction& txn);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_TRANSACTION_DEFERRED_WORK_H_
