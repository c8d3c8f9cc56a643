// The second stage of an upgrade: rewrites a stored entity, which has shed what it must, so that it
// loads under the new pack. Data that has no place there is dropped here.
//
// What only the rules can work out is left for refit.h, and marked: a timer whose order is 0, an
// empty snapshot, and an effect's variable that is not a number.

#ifndef ARBITER_ENGINE_UPGRADE_TRANSLATE_H_
#define ARBITER_ENGINE_UPGRADE_TRANSLATE_H_

#include <vector>

#include "arbiter/v1/stored_state.pb.h"
#include "engine/upgrade/findings.h"

namespace arbiter::engine {

void Translate(std::vector<v1::StoredEntity>& entities, const Correspondence& names,
               Findings& findings);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_TRANSLATE_H_
