// Real programs under test. Each stops when its object goes.

#ifndef ARBITER_TESTS_HARNESS_PROCESS_H_
#define ARBITER_TESTS_HARNESS_PROCESS_H_

#include <csignal>
#include <filesystem>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "cli/serve/child_process.h"
#include "services/runtime/posix/host_port.h"

namespace arbiter::test {

// Polls until `condition` holds. The limit is only there so that a broken test ends.
[[nodiscard]] bool Eventually(absl::FunctionRef<bool()> condition);

// A new, empty folder.
std::filesystem::path NewFolder();
std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

// Absolute paths: of a file in the repository, of `arbiter`, and of one of the environment's
// programs.
std::string SourcePath(std::string_view path);
std::string ArbiterPath();
std::string ProgramPath(std::string_view name);

// Empty if it is not set.
std::string Variable(const char* name);
// The last group of each match.
std::vector<std::string> FindAll(const std::string& text, const std::string& pattern);

class Process {
 public:
  // `command` starts with any NAME=VALUE settings. The PATH has `arbiter`, `redis-server` and
  // `grpcurl`, and the operators' programs if the test's rule gives it the environments.
  explicit Process(std::vector<std::string> command,
                   const std::filesystem::path& folder = NewFolder());
  ~Process();

  // Standard output and standard error so far.
  std::string output() const { return ReadFile(log_); }
  // Waits for the output to match a regular expression, and returns its last group.
  std::string Await(const std::string& pattern);
  bool running() { return !child_->Poll(); }

  int pid() const { return child_->pid(); }
  void Signal(int signal) { child_->Signal(signal); }
  int Wait() { return child_->Wait(); }
  int Stop(int signal = SIGTERM) {
    Signal(signal);
    return Wait();
  }

 private:
  std::filesystem::path log_;
  std::unique_ptr<cli::ChildProcess> child_;
};

struct Finished {
  int code;
  std::string output;

  friend void PrintTo(const Finished& finished, std::ostream* out) {
    *out << "exit " << finished.code << ": " << finished.output;
  }
};
Finished RunToEnd(std::vector<std::string> command,
                  const std::filesystem::path& folder = NewFolder());

// The output of a command that must succeed.
std::string OutputOf(std::vector<std::string> command,
                     const std::filesystem::path& folder = NewFolder());

// The whole response, or nothing if nothing listens there.
std::string HttpGet(const HostPort& server, std::string_view path);

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_HARNESS_PROCESS_H_
