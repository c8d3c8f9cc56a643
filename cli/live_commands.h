// The subcommands that look at and act on a running gateway's worlds.

#ifndef ARBITER_CLI_LIVE_COMMANDS_H_
#define ARBITER_CLI_LIVE_COMMANDS_H_

#include "cli/designer/flags.h"

namespace arbiter::cli {

void AddLiveCommands(CLI::App& app, Subcommands& subcommands);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LIVE_COMMANDS_H_
