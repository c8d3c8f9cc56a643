// Checks which commands a player may send. These checks come before any work, and a command that
// fails one gets PERMISSION_DENIED.
//
// The checks cover the abilities that a command names. Abilities reached by tag, handle or input
// are checked as each is tried, and are refused as `not_allowed`.

#ifndef ARBITER_ENGINE_COMMANDS_AUTHORITY_H_
#define ARBITER_ENGINE_COMMANDS_AUTHORITY_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "arbiter/v1/command.pb.h"
#include "engine/model/world_state.h"
#include "engine/rules/world/command.h"

namespace arbiter::engine {

// Parses a command, and if `player` is not empty, checks that this player may give it. The result
// refers to `message`.
absl::StatusOr<Command> AcceptCommand(const v1::Command& message, const WorldState& state,
                                      std::string_view player);

// Checks that the entity is the player's. Another's entity and a missing one give the same error.
absl::Status RequireOwn(const WorldState& state, std::string_view field, std::string_view entity,
                        std::string_view player);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMMANDS_AUTHORITY_H_
