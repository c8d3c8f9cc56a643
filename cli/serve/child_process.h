// A process that cannot outlive this one, even if this one is killed.

#ifndef ARBITER_CLI_SERVE_CHILD_PROCESS_H_
#define ARBITER_CLI_SERVE_CHILD_PROCESS_H_

#include <sys/types.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace arbiter::cli {

class ChildProcess {
 public:
  // `command[0]` is a path. The child starts in `folder`, and its output is added to `log`. It has
  // a process group of its own, so Ctrl-C does not reach it, and it stops if the calling thread
  // ends.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(
      const std::vector<std::string>& command, const std::filesystem::path& folder,
      const std::filesystem::path& log);

  // Sends SIGTERM, and waits.
  ~ChildProcess();

  pid_t pid() const { return pid_; }
  void Signal(int signal) const;
  // Once it has ended: its exit code, or 128 plus the signal that ended it.
  std::optional<int> Poll();
  int Wait();

 private:
  explicit ChildProcess(pid_t pid) : pid_(pid) {}
  void Reap(int flags);

  pid_t pid_;
  std::optional<int> exit_code_;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SERVE_CHILD_PROCESS_H_
