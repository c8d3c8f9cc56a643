// Exports to a file, imports from one, and replays one.

#ifndef ARBITER_CLI_LIVE_ARCHIVES_H_
#define ARBITER_CLI_LIVE_ARCHIVES_H_

#include <cstdint>
#include <string>

#include "cli/live/desk.h"

namespace arbiter::cli {

absl::Status ExportToFile(const Desk& desk, v1::ExportRequest request, const std::string& path);

// The request's archive is left out. The file must be of an entity, or of a world, as `of_entity`
// says.
absl::Status ImportFromFile(const Desk& desk, v1::ImportRequest request, const std::string& path,
                            bool of_entity);

struct ReplayFiles {
  std::string path;
  std::string from;
  std::string explain;
  int64_t work_budget = 0;
};
absl::Status ReplayFile(const ReplayFiles& files);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LIVE_ARCHIVES_H_
