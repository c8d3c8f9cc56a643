#include "cli/files/pack_watch.h"

#include <filesystem>
#include <iterator>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"

namespace arbiter::cli {

PackSource PackWatch::Read() {
  while (true) {
    // Stamps the files before reading them, so that a save during the read counts as a change.
    read_ = Look();
    PackSource source = ReadPack(path_);
    if (std::exchange(imports_, source.imports) == source.imports) return source;
  }
}

bool PackWatch::IsStale() {
  const Stamp before = std::exchange(seen_, Look());
  return seen_ != read_ && seen_ == before;
}

PackWatch::Stamp PackWatch::Look() const {
  std::vector<std::filesystem::path> files =
      FindRules(path_).value_or(std::vector<std::filesystem::path>());
  absl::c_copy(imports_, std::back_inserter(files));
  Stamp stamp;
  for (const std::filesystem::path& file : files) {
    std::error_code missing;  // A missing file gets a stamp too.
    stamp[file] = {std::filesystem::last_write_time(file, missing),
                   std::filesystem::file_size(file, missing)};
  }
  return stamp;
}

}  // namespace arbiter::cli
