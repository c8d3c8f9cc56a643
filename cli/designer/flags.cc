#include "cli/designer/flags.h"

#include <iostream>

namespace arbiter::cli {

int Subcommands::Run(CLI::App& app, int argc, char** argv) const {
  constexpr int kUsageError = 2;
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    // For a misspelt subcommand or flag, CLI11 would only say what is then missing.
    const std::vector<std::string> unknown = app.remaining(true);
    const bool misspelt = error.get_exit_code() != 0 && !unknown.empty();
    return (misspelt ? app.exit(CLI::ExtrasError(unknown)) : app.exit(error)) == 0 ? 0
                                                                                   : kUsageError;
  }
  const Exit exit =
      std::ranges::find_if(all_, [](const auto& each) { return each.first->parsed(); })->second();
  if (!exit.ok()) std::cerr << "arbiter: " << exit.status().message() << "\n";
  return exit.value_or(1);
}

}  // namespace arbiter::cli
