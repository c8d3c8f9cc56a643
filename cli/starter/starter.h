// The files of a new pack: one spell, and a scenario that tests it.

#ifndef ARBITER_CLI_STARTER_STARTER_H_
#define ARBITER_CLI_STARTER_STARTER_H_

#include <string>
#include <string_view>

#include "engine/pack/pack.h"

namespace arbiter::cli {

// Its attributes go into the sets that `imported`, if there is one, already has them in.
std::string StarterRules(const engine::Pack* imported);
std::string_view StarterScenario();

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_STARTER_STARTER_H_
