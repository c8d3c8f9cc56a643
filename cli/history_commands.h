// The subcommands that ask the history, restore a character and erase a player.

#ifndef ARBITER_CLI_HISTORY_COMMANDS_H_
#define ARBITER_CLI_HISTORY_COMMANDS_H_

#include "cli/designer/flags.h"

namespace arbiter::cli {

// `character` must have been added.
void AddHistoryCommands(CLI::App& app, Subcommands& subcommands);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_HISTORY_COMMANDS_H_
