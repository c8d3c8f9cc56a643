// Checks a command from the API and looks up its names.

#ifndef ARBITER_ENGINE_WIRE_PARSE_COMMAND_H_
#define ARBITER_ENGINE_WIRE_PARSE_COMMAND_H_

#include <cstddef>

#include "absl/status/statusor.h"
#include "arbiter/v1/command.pb.h"
#include "engine/pack/pack.h"
#include "engine/world/command.h"

namespace arbiter::engine {

inline constexpr size_t kMaxCallerValues = 64;
// Of targets, positions, the commands of a group, and each list of a spawn.
inline constexpr size_t kMaxListLength = 50'000;

// An error is INVALID_ARGUMENT, and starts with the path of the field, as in `activate.ability: `.
// The result refers to `message`.
absl::StatusOr<Command> ParseCommand(const v1::Command& message, const Pack& pack);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WIRE_PARSE_COMMAND_H_
