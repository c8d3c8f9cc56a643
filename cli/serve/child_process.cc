#include "cli/serve/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "absl/cleanup/cleanup.h"
#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"

namespace arbiter::cli {

// posix_spawn and process libraries cannot ask for a signal at the parent's death, hence fork.
absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    const std::vector<std::string>& command, const std::filesystem::path& folder,
    const std::filesystem::path& log) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& argument : command) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  const int output =
      open(log.c_str(), O_CREAT | O_APPEND | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (output < 0) return absl::ErrnoToStatus(errno, absl::StrCat("cannot write ", log.string()));
  const absl::Cleanup closer = [output] { close(output); };

  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) return absl::ErrnoToStatus(errno, absl::StrCat("cannot start ", command[0]));
  if (child > 0) return absl::WrapUnique(new ChildProcess(child));

  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  setpgid(0, 0);
  if (prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 && getppid() == parent && chdir(folder.c_str()) == 0 &&
      dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0) {
    execv(argv[0], argv.data());
  }
  _exit(127);
}

ChildProcess::~ChildProcess() {
  Signal(SIGTERM);
  Signal(SIGCONT);
  Wait();
}

void ChildProcess::Signal(int signal) const {
  if (!exit_code_) kill(pid_, signal);
}

std::optional<int> ChildProcess::Poll() {
  Reap(WNOHANG);
  return exit_code_;
}

int ChildProcess::Wait() {
  while (!exit_code_) Reap(0);
  return *exit_code_;
}

void ChildProcess::Reap(int flags) {
  if (exit_code_) return;
  int status = 0;
  const pid_t reaped = waitpid(pid_, &status, flags);
  if (reaped == 0 || (reaped < 0 && errno == EINTR)) return;
  exit_code_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace arbiter::cli
