// Exports to a file, imports from one, and replays one.

#ifndef ARBITER_CLI_LIVE_ARCHIVES_H_
#define ARBITER_CLI_LIVE_ARCHIVES_H_

#include <cstdint>
#include <string>

#include "cli/live/gateway_caller.h"

namespace arbiter::cli {

absl::Status ExportToFile(const GatewayCaller& caller, v1::ExportRequest request,
                          const std::string& path);

// The request's archive comes from the file, which must hold an entity if `of_entity`, and
// otherwise a world.
absl::Status ImportFromFile(const GatewayCaller& caller, v1::ImportRequest request,
                            const std::string& path, bool of_entity);

struct ReplayFiles {
  std::string path;
  std::string from;
  std::string explain;
  int64_t work_budget = 0;
};
absl::Status ReplayFile(const ReplayFiles& files);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LIVE_ARCHIVES_H_
