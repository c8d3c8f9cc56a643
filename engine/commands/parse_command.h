// Checks a command from the API and looks up its names.

#ifndef ARBITER_ENGINE_COMMANDS_PARSE_COMMAND_H_
#define ARBITER_ENGINE_COMMANDS_PARSE_COMMAND_H_

#include "arbiter/v1/command.pb.h"
#include "engine/model/pack.h"
#include "engine/rules/world/command.h"

namespace arbiter::engine {

// An error is INVALID_ARGUMENT, and starts with the path of the field, as in `activate.ability: `.
// The result refers to `message`.
absl::StatusOr<Command> ParseCommand(const v1::Command& message, const Pack& pack);
absl::StatusOr<ActivateCommand> ParseActivation(const v1::Activate& message, const Pack& pack);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMMANDS_PARSE_COMMAND_H_
