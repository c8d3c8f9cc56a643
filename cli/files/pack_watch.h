// Notices when a pack is saved. It polls, since editors replace files in many ways, and folders
// shared with a container or another system send no notices.

#ifndef ARBITER_CLI_FILES_PACK_WATCH_H_
#define ARBITER_CLI_FILES_PACK_WATCH_H_

#include <filesystem>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "cli/files/pack_source.h"

namespace arbiter::cli {

class PackWatch {
 public:
  explicit PackWatch(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }

  PackSource Read();
  // Whether a file has changed since Read but not since the last call, so the save is complete.
  bool IsStale();

 private:
  using Stamp =
      absl::btree_map<std::filesystem::path, std::pair<std::filesystem::file_time_type, uintmax_t>>;

  Stamp Look() const;

  std::filesystem::path path_;
  std::vector<std::filesystem::path> imports_;
  Stamp read_;
  Stamp seen_;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_FILES_PACK_WATCH_H_
