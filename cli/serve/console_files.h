// Finds the built console on disk.

#ifndef ARBITER_CLI_SERVE_CONSOLE_FILES_H_
#define ARBITER_CLI_SERVE_CONSOLE_FILES_H_

#include <string>

#include "absl/status/statusor.h"
#include "services/gateway/edge/console_pages.h"

namespace arbiter::cli {

// With no `folder`, looks in this program's installation, where a missing console is not an error.
absl::StatusOr<gateway::ConsoleFiles> ReadConsole(const std::string& folder);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SERVE_CONSOLE_FILES_H_
