// The commands that a player may send, as far as that can be told without the world. The gateway
// checks this before it passes one on, and the engine checks it again.

#ifndef ARBITER_PROTOCOL_PLAYER_COMMANDS_H_
#define ARBITER_PROTOCOL_PLAYER_COMMANDS_H_

#include <string_view>

#include "absl/status/status.h"
#include "arbiter/v1/command.pb.h"

namespace arbiter {

inline constexpr int kMaxPlayerCommands = 16;  // In a group.
inline constexpr int kMaxPlayerTargets = 64;   // Also the limit for hits and for tags.

// Checks the kind of command, and the fields that it sets.
absl::Status CheckPlayerCommand(const v1::Command& message);

// Returns a PERMISSION_DENIED error.
absl::Status Denied(std::string_view field, std::string_view why);

}  // namespace arbiter

#endif  // ARBITER_PROTOCOL_PLAYER_COMMANDS_H_
