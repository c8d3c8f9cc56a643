// Creates a world as a caller asks for it.

#ifndef ARBITER_ENGINE_COMMANDS_OPEN_WORLD_H_
#define ARBITER_ENGINE_COMMANDS_OPEN_WORLD_H_

#include <cstdint>
#include <memory>
#include <string>

#include "engine/rules/world/world.h"

namespace arbiter::engine {

// `experience` is a name in the pack, or empty. It starts at `date`. Its events are left pending in
// the world. An unknown experience gives INVALID_ARGUMENT, and one that cannot start gives
// FAILED_PRECONDITION.
absl::StatusOr<std::unique_ptr<World>> OpenWorld(std::shared_ptr<const Pack> pack, uint64_t seed,
                                                 const std::string& experience,
                                                 const BudgetLimits& limits = {},
                                                 RollKey roll_key = 0, Time date = {});

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMMANDS_OPEN_WORLD_H_
