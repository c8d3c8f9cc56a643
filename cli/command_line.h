// The flags of every subcommand.

#ifndef ARBITER_CLI_COMMAND_LINE_H_
#define ARBITER_CLI_COMMAND_LINE_H_

#include "cli/subcommands.h"

namespace arbiter::cli {

// Parses the arguments and the environment, and runs the subcommand that they name.
Exit RunCommandLine(int argc, char** argv);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_COMMAND_LINE_H_
