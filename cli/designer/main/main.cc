// `arbiter` with only the designer's commands, for systems that cannot run the services.

#include <string>

#include "absl/log/initialize.h"
#include "cli/designer/designer_commands.h"
#include "services/runtime/version.h"

int main(int argc,
         char** argv) {  // NOLINT(bugprone-exception-escape): CLI11's are for a faulty declaration.
  absl::InitializeLog();
  CLI::App app("Arbiter's commands for designers.", "arbiter");
  app.require_subcommand(1);
  app.set_version_flag("--version", std::string(arbiter::kVersion));
  arbiter::cli::Subcommands subcommands;
  arbiter::cli::AddDesignerCommands(app, subcommands, nullptr);
  return subcommands.Run(app, argc, app.ensure_utf8(argv));
}
