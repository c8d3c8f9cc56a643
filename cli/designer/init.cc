#include <array>
#include <filesystem>
#include <iostream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/designer/shell_quoted.h"
#include "cli/designer/subcommands.h"
#include "cli/files/binary_file.h"
#include "cli/files/pack_source.h"
#include "cli/schema/json_schema.h"
#include "cli/starter/starter.h"
#include "cli/starter/unreal_project.h"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;

// Every YAML or JSON file in a pack's folder is merged into it.
absl::Status CheckIsFree(const fs::path& folder) {
  if (std::error_code ignored; !fs::exists(folder, ignored)) return absl::OkStatus();
  ABSL_ASSIGN_OR_RETURN(std::vector<fs::path> files, FindRules(folder));
  if (files.empty()) {
    ABSL_ASSIGN_OR_RETURN(files, FindScenarios(folder));
  }
  if (files.empty()) return absl::OkStatus();
  return absl::AlreadyExistsError(
      absl::StrCat(files.front().lexically_normal().string(),
                   " is already there; name a new folder, as in: arbiter init my-game"));
}

void Report(const UnrealImports& imports) {
  for (const auto& [heading, lines] : {std::pair("Imported, and read in place", &imports.taken),
                                       std::pair("Left out", &imports.left_out)}) {
    if (!lines->empty())
      std::cout << "\n" << heading << ":\n  " << absl::StrJoin(*lines, "\n  ") << "\n";
  }
  if (imports.taken.empty())
    std::cout << "\nFound no tag file, curve table or attribute table to import.\n";
  std::cout
      << "\nAbility and effect assets (.uasset) cannot be read, and must be rewritten in "
         "pack.yaml.\n"
         "A table that is only an asset must first be exported as CSV or JSON. Tags that only C++\n"
         "declares go under tags.\n";
}

}  // namespace

Exit Init(InitOptions options) {
  for (std::string* path : {&options.folder, &options.unreal}) {
    if (path->ends_with(".uproject"))
      *path = (fs::path(*path).parent_path() / ".").lexically_normal().string();
  }
  if (options.unreal.empty() && IsUnrealProject(options.folder)) options.unreal = options.folder;
  fs::path folder = options.folder;
  if (std::error_code ignored; fs::equivalent(folder, options.unreal, ignored))
    folder /= fs::canonical(folder, ignored).filename().string() + "Rules";
  ABSL_RETURN_IF_ERROR(CheckIsFree(folder));
  UnrealImports imports;
  if (!options.unreal.empty()) {
    ABSL_ASSIGN_OR_RETURN(imports, FindImports(options.unreal, folder));
  }

  std::error_code error;
  fs::create_directories(folder / ".schemas", error);
  if (error) return absl::ErrnoToStatus(error.value(), "cannot create " + folder.string());
  const auto files = std::to_array<std::pair<std::string_view, std::string>>({
      {".schemas/pack.json", PackSchema()},
      {".schemas/scenario.json", ScenarioSchema()},
      {"pack.yaml", StarterRules(imports.pack.get())},
      {"fireball.test.yaml", StarterScenario(imports.pack.get())},
      {"unreal.yaml", imports.rules},
  });
  for (const auto& [name, text] : files) {
    if (text.empty()) continue;
    ABSL_RETURN_IF_ERROR(WriteNewFile(folder / name, text));
    std::cout << "Wrote " << (folder / name).lexically_normal().string() << "\n";
  }
  if (!options.unreal.empty()) Report(imports);
  ABSL_RETURN_IF_ERROR(ReadPack(folder).status()).SetPrepend()
      << "the starter's rules clash with what was imported\n";

  const std::string quoted = ShellQuoted(folder.lexically_normal().string());
  std::cout << "\nNext:\n  arbiter test " << quoted << "\n  arbiter up --watch --pack " << quoted
            << "\n";
  return 0;
}

}  // namespace arbiter::cli
