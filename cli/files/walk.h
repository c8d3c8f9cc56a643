// Lists the files in a folder and its subfolders.

#ifndef ARBITER_CLI_FILES_WALK_H_
#define ARBITER_CLI_FILES_WALK_H_

#include <filesystem>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"

namespace arbiter::cli {

struct WalkOptions {
  bool follows_links = false;
  absl::Span<const std::string_view> skipped;  // Names, besides those that start with a dot.
};

// Returns the paths in order.
absl::StatusOr<std::vector<std::filesystem::path>> Walk(const std::filesystem::path& folder,
                                                        bool (*wanted)(std::string_view path),
                                                        const WalkOptions& options = {});

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_FILES_WALK_H_
