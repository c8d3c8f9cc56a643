#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "cli/command_line.h"
#include "services/runtime/posix/stderr_log.h"

int main(int argc, char** argv) {
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverity::kInfo);
  const int exit = arbiter::cli::RunCommandLine(argc, argv);
  arbiter::logging::Flush();
  return exit;
}
