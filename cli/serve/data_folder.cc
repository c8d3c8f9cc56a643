#include "cli/serve/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/memory/memory.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "services/auth/tokens.h"

namespace arbiter::cli {
namespace {

// Long enough for the Redis of an `up` that was killed to notice, and stop.
constexpr absl::Duration kLockWait = absl::Seconds(3);

}  // namespace

absl::StatusOr<std::unique_ptr<DataFolder>> DataFolder::Open(const std::filesystem::path& path) {
  std::error_code error;
  if (std::filesystem::create_directories(path, error))
    std::filesystem::permissions(path, std::filesystem::perms::owner_all, error);
  if (error)
    return absl::ErrnoToStatus(error.value(), absl::StrCat("cannot create ", path.string()));
  const int lock = open((path / "lock").c_str(), O_CREAT | O_RDWR, S_IRUSR | S_IWUSR);
  if (lock < 0) return absl::ErrnoToStatus(errno, absl::StrCat("cannot write in ", path.string()));
  auto folder = absl::WrapUnique(new DataFolder(path, lock));

  for (const absl::Time deadline = absl::Now() + kLockWait; flock(lock, LOCK_EX | LOCK_NB) != 0;) {
    if (absl::Now() > deadline) {
      return absl::FailedPreconditionError(
          absl::StrCat("another `arbiter up` is using ", path.string(),
                       "; stop it, or give this one its own --data"));
    }
    absl::SleepFor(absl::Milliseconds(20));
  }
  if (!std::filesystem::exists(KeyFile(path), error))
    ABSL_RETURN_IF_ERROR(WritePrivateFile(KeyFile(path), auth::Key::NewSecret() + "\n"));
  return folder;
}

DataFolder::~DataFolder() { close(lock_); }

absl::Status WritePrivateFile(const std::filesystem::path& path, const std::string& text) {
  const std::string draft = path.string() + ".new";
  const int file = open(draft.c_str(), O_CREAT | O_TRUNC | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const absl::Cleanup closer = [file] { close(file); };
  if (file < 0 || std::cmp_not_equal(write(file, text.data(), text.size()), text.size()) ||
      fsync(file) != 0 || rename(draft.c_str(), path.c_str()) != 0) {
    return absl::ErrnoToStatus(errno, absl::StrCat("cannot write ", path.string()));
  }
  return absl::OkStatus();
}

}  // namespace arbiter::cli
