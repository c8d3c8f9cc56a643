// `arbiter` with only the designer's commands, for systems that cannot run the services.

#include <string>

#include "absl/log/initialize.h"
#include "cli/designer/designer_commands.h"
#include "services/runtime/version.h"

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws only for a faulty declaration.
int main(int argc, char** argv) {
  absl::InitializeLog();
  CLI::App app("Arbiter's commands for designers.", "arbiter");
  app.require_subcommand(1);
  app.set_version_flag("--version", std::string(arbiter::kVersion));
  arbiter::cli::Subcommands subcommands;
  arbiter::cli::AddDesignerCommands(app, subcommands, nullptr);
  return subcommands.Run(app, argc, app.ensure_utf8(argv));
}
