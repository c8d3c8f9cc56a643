// Finds the built console on disk.

#ifndef ARBITER_CLI_SERVE_CONSOLE_FILES_H_
#define ARBITER_CLI_SERVE_CONSOLE_FILES_H_

#include <string>

#include "absl/status/statusor.h"
#include "services/gateway/console_pages.h"

namespace arbiter::cli {

// With no folder, it looks in the install that this program is part of, and it is no error if there
// is nothing there.
absl::StatusOr<gateway::ConsoleFiles> ReadConsole(const std::string& folder);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SERVE_CONSOLE_FILES_H_
