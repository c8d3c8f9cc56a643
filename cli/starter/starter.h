// The files of a new pack: one spell, and a scenario that tests it.

#ifndef ARBITER_CLI_STARTER_STARTER_H_
#define ARBITER_CLI_STARTER_STARTER_H_

#include <string>

#include "engine/pack/pack.h"

namespace arbiter::cli {

// Each fits in with the names that `imported` has, if it is not null.
std::string StarterRules(const engine::Pack* imported);
std::string StarterScenario(const engine::Pack* imported);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_STARTER_STARTER_H_
