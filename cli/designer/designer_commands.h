// The subcommands that work on a pack's files.

#ifndef ARBITER_CLI_DESIGNER_DESIGNER_COMMANDS_H_
#define ARBITER_CLI_DESIGNER_DESIGNER_COMMANDS_H_

#include <functional>

#include "cli/designer/flags.h"

namespace arbiter::cli {

// Declares the flags with which `test` runs through a gateway.
using DeclareRemote = std::function<OpenStage(Flags&)>;

// `declare_remote` may be null.
void AddDesignerCommands(CLI::App& app, Subcommands& subcommands,
                         const DeclareRemote& declare_remote);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_DESIGNER_DESIGNER_COMMANDS_H_
