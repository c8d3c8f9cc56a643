// The files of a new pack: one spell, and a scenario that tests it.

#ifndef ARBITER_CLI_STARTER_STARTER_H_
#define ARBITER_CLI_STARTER_STARTER_H_

#include <string>

#include "engine/compiler/pack/inspect.h"

namespace arbiter::cli {

// Each file fits in with the names in `imported`, if that is not null.
std::string StarterRules(const engine::Pack* imported);
std::string StarterScenario(const engine::Pack* imported);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_STARTER_STARTER_H_
