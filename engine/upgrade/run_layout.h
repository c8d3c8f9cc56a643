// Whether a run that waits in one version of an ability can resume in another.
//
// An ability's landmarks are its waits, montages, commits, forks and loops. If two versions have
// the same landmarks in the same order, a run at the nth goes on from the nth. Any other step can
// be added, changed or removed.

#ifndef ARBITER_ENGINE_UPGRADE_RUN_LAYOUT_H_
#define ARBITER_ENGINE_UPGRADE_RUN_LAYOUT_H_

#include "engine/model/pack.h"

namespace arbiter::engine {

// False if the landmarks differ, or the second version has a variable that the first could not have
// bound.
bool LayoutsMatch(const Pack& from, AbilityId old_ability, const Pack& to, AbilityId new_ability);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_RUN_LAYOUT_H_
