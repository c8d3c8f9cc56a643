// Finds the step at which a run, waiting in one version of an ability, resumes in another.
//
// An ability's landmarks are its waits, montages, commits, forks and loops. If two versions have
// the same landmarks in the same order, a run at the nth goes on from the nth. Any other step can
// be added, changed or removed.

#ifndef ARBITER_ENGINE_UPGRADE_RUN_LAYOUT_H_
#define ARBITER_ENGINE_UPGRADE_RUN_LAYOUT_H_

#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "engine/model/pack.h"
#include "engine/model/rows.h"

namespace arbiter::engine {

struct RunLayout {
  absl::flat_hash_map<StepIndex, StepIndex> steps;  // Each landmark's old index to its new one.
  // A loop's own variables are named after their slots, which can differ between versions.
  absl::flat_hash_map<std::string, std::string> renamed_variables;
};

// Nothing if the landmarks differ, or the second version has a variable that the first could not
// have bound.
std::optional<RunLayout> MatchLayouts(const Pack& from, AbilityId old_ability, const Pack& to,
                                      AbilityId new_ability);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_RUN_LAYOUT_H_
