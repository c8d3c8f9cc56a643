// The flags of every subcommand.

#ifndef ARBITER_CLI_COMMAND_LINE_H_
#define ARBITER_CLI_COMMAND_LINE_H_

namespace arbiter::cli {

// Returns the program's exit code.
int RunCommandLine(int argc, char** argv);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_COMMAND_LINE_H_
