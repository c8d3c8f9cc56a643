// Finds the files of an Unreal project that a pack can import.

#ifndef ARBITER_CLI_STARTER_UNREAL_PROJECT_H_
#define ARBITER_CLI_STARTER_UNREAL_PROJECT_H_

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/compiler/pack/inspect.h"

namespace arbiter::cli {

struct UnrealImports {
  std::string rules;                         // A file that imports them. Empty if there are none.
  std::shared_ptr<const engine::Pack> pack;  // What that file alone compiles to.
  std::vector<std::string> taken;            // A line for each file.
  std::vector<std::string> left_out;         // The same, with the reason.
};

bool IsUnrealProject(const std::filesystem::path& folder);

// The rules are for a file in `pack_folder`.
absl::StatusOr<UnrealImports> FindImports(const std::filesystem::path& project,
                                          const std::filesystem::path& pack_folder);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_STARTER_UNREAL_PROJECT_H_
