// The second stage of an upgrade: rewrites a stored entity, which has already been pruned, so that
// it loads under the new pack. Data that has no place in that pack is dropped here.
//
// Values that only the rules can compute are left for reconcile.h, and marked: a timer by an order
// of 0, a snapshot by being empty, and an effect's variable by NaN.

#ifndef ARBITER_ENGINE_UPGRADE_TRANSLATE_H_
#define ARBITER_ENGINE_UPGRADE_TRANSLATE_H_

#include <vector>

#include "arbiter/internal/stored_state.pb.h"
#include "engine/upgrade/findings.h"

namespace arbiter::engine {

void Translate(std::vector<internal::StoredEntity>& entities, const NameMapping& names,
               Findings& findings);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_TRANSLATE_H_
