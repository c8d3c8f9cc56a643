// The subcommands about versions of packs, copies of worlds and entities, and replay.

#ifndef ARBITER_CLI_LIFECYCLE_COMMANDS_H_
#define ARBITER_CLI_LIFECYCLE_COMMANDS_H_

#include "cli/designer/flags.h"

namespace arbiter::cli {

// `app` must have the subcommands `pack`, `world` and `entity`.
void AddLifecycleCommands(CLI::App& app, Subcommands& subcommands);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LIFECYCLE_COMMANDS_H_
