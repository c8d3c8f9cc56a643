// The last stage of an upgrade, under the new rules: recomputes all derived state, and grants what
// only the new rules grant.

#ifndef ARBITER_ENGINE_UPGRADE_RECONCILE_H_
#define ARBITER_ENGINE_UPGRADE_RECONCILE_H_

#include "engine/rules/transaction/transaction.h"
#include "engine/upgrade/findings.h"
#include "engine/upgrade/prune.h"

namespace arbiter::engine {

// `back` maps names from the new pack to the old.
MaybeRefusal Reconcile(Transaction& txn, const NameMapping& back, const PruneResult& pruned,
                       Findings& findings);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_RECONCILE_H_
