// The positional arguments and the options of subcommands that call a gateway. Unlike settings,
// these have no environment variables.

#ifndef ARBITER_CLI_ARGUMENTS_H_
#define ARBITER_CLI_ARGUMENTS_H_

#include <functional>
#include <string>

#include "cli/designer/flags.h"
#include "cli/live/gateway_caller.h"
#include "cli/remote.h"
#include "cli/subcommands.h"

namespace arbiter::cli {

using Take = std::function<void(const std::string&)>;

// A name that does not start with -- is required. The API's text is UTF-8.
CLI::Option* Argument(Flags& flags, const std::string& name, const Take& take,
                      const std::string& help);
CLI::Option* Argument(Flags& flags, const std::string& name, std::string& value,
                      const std::string& help);
void WorldArgument(Flags& flags, std::string& world);
void EntityArgument(Flags& flags, std::string& entity);
// --at X,Y[,Z]. `position` is called only if it is given.
void PositionOption(Flags& flags, const std::function<v1::Position*()>& position);
// The time's unit is ms, s, m or h.
CLI::Option* TimeArgument(Flags& flags, const std::string& name,
                          const std::function<google::protobuf::Duration*()>& time,
                          const std::string& help);

void KeyFlags(Flags& flags, KeySource& key);

// `help` says what the gateway is for.
void RemoteFlags(Flags& flags, Remote& remote, const std::string& help);
// Declares --json and where the gateway is, and connects before `act`.
Runner WithCaller(Flags& flags, std::function<Exit(const GatewayCaller&)> act);

inline Exit Done(const absl::Status& status) { return status.ok() ? Exit(0) : status; }
inline Exit Done(const absl::StatusOr<bool>& succeeded) {
  return succeeded.ok() ? Exit(*succeeded ? 0 : 1) : succeeded.status();
}

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_ARGUMENTS_H_
