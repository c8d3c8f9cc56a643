#include "cli/serve/console_files.h"

#include <filesystem>
#include <string>
#include <system_error>

#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "cli/files/binary_file.h"

namespace arbiter::cli {

namespace fs = std::filesystem;

absl::StatusOr<gateway::ConsoleFiles> ReadConsole(const std::string& folder) {
  std::error_code error;
  const fs::path root = folder.empty() ? fs::read_symlink("/proc/self/exe", error).parent_path() /
                                             "../share/arbiter/console"
                                       : fs::path(folder);
  gateway::ConsoleFiles files;
  if (!fs::exists(root / "index.html", error)) {
    if (folder.empty()) return files;
    return absl::NotFoundError(absl::StrCat("--console: ", folder, " has no index.html"));
  }
  for (fs::recursive_directory_iterator at(root, error), end; !error && at != end;
       at.increment(error)) {
    if (std::error_code unreadable; at->is_directory(unreadable)) continue;
    ABSL_ASSIGN_OR_RETURN(files[at->path().lexically_relative(root).string()],
                          ReadBinaryFile(at->path()));
  }
  if (error) return absl::ErrnoToStatus(error.value(), "--console: cannot list " + root.string());
  return files;
}

}  // namespace arbiter::cli
