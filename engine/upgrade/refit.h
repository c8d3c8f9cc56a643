// The last stage of an upgrade, under the new rules: works out again all that they derive, and
// gives what they newly give.

#ifndef ARBITER_ENGINE_UPGRADE_REFIT_H_
#define ARBITER_ENGINE_UPGRADE_REFIT_H_

#include <vector>

#include "engine/state/transaction.h"
#include "engine/upgrade/findings.h"
#include "engine/upgrade/shed.h"

namespace arbiter::engine {

// `back` is from the new pack to the old.
MaybeRefusal Refit(Transaction& txn, const Correspondence& back, const Leftovers& leftovers,
                   Findings& findings);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_REFIT_H_
