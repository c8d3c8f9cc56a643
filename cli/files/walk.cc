#include "cli/files/walk.h"

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace arbiter::cli {

namespace fs = std::filesystem;

absl::StatusOr<std::vector<fs::path>> Walk(const fs::path& folder, bool (*wanted)(std::string_view),
                                           const WalkOptions& options) {
  std::vector<fs::path> files;
  std::error_code error;
  const auto links = options.follows_links ? fs::directory_options::follow_directory_symlink
                                           : fs::directory_options::none;
  for (fs::recursive_directory_iterator at(folder, links, error), end; !error && at != end;
       at.increment(error)) {
    const std::string name = at->path().filename().string();
    std::error_code unreadable;  // Reading the file reports this error later.
    if (name.starts_with('.') || absl::c_linear_search(options.skipped, name)) {
      at.disable_recursion_pending();
    } else if (wanted(at->path().generic_string()) && !at->is_directory(unreadable)) {
      files.push_back(at->path());
    }
  }
  if (error)
    return absl::ErrnoToStatus(error.value(), absl::StrCat("cannot list ", folder.string()));
  std::ranges::sort(files);
  return files;
}

}  // namespace arbiter::cli
