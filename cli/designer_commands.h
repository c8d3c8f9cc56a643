// The subcommands that work on a pack's files.

#ifndef ARBITER_CLI_DESIGNER_COMMANDS_H_
#define ARBITER_CLI_DESIGNER_COMMANDS_H_

#include "cli/flags.h"

namespace arbiter::cli {

void AddDesignerCommands(CLI::App& app, Subcommands& subcommands);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_DESIGNER_COMMANDS_H_
