#include "cli/serve/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <set>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "absl/memory/memory.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "services/auth/jwt/tokens.h"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;

// Long enough for the Redis of an `up` that was killed to notice, and stop.
constexpr absl::Duration kLockWait = absl::Seconds(3);

// What `up` and its Redis write.
constexpr auto kOwnFiles = std::to_array<std::string_view>(
    {"appendonlydir", "dump.rdb", "history.sqlite", "history.sqlite-shm", "history.sqlite-wal",
     "key", "key.new", "lock", "redis.conf", "redis.conf.new", "redis.log"});

// Keeps the key and the worlds from Git and from other users. `--data` may name a folder that has
// other things in it, such as a project's, and those are left as they are.
absl::Status Conceal(const fs::path& folder) {
  const fs::path ignore_file = folder / ".gitignore";
  std::error_code error;
  bool shared = false;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    shared |= at->path() != ignore_file &&
              !absl::c_linear_search(kOwnFiles, at->path().filename().string());
  }
  // Only its owner can change a folder's mode, and a mounted volume may have another.
  std::error_code ignored;
  if (shared) fs::create_directory(folder / "appendonlydir", ignored);
  fs::permissions(shared ? folder / "appendonlydir" : folder,
                  fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, ignored);

  std::ifstream existing(ignore_file);
  const std::string text(std::istreambuf_iterator<char>(existing), {});
  const std::set<std::string_view> lines = absl::StrSplit(text, absl::ByAnyChar("\r\n"));
  if (lines.contains("*")) return absl::OkStatus();
  std::string missing;
  if (shared || !text.empty()) {
    for (const std::string_view name : kOwnFiles) {
      const std::string pattern = absl::StrCat("/", name);
      if (!lines.contains(pattern)) absl::StrAppend(&missing, pattern, "\n");
    }
  } else {
    missing = "*\n";
  }
  if (missing.empty()) return absl::OkStatus();
  std::ofstream file(ignore_file, std::ios::app);
  file << (text.empty() ? "" : "\n")
       << "# `arbiter up` keeps its signing key and its worlds here.\n"
       << missing << std::flush;
  return file ? absl::OkStatus()
              : absl::ErrnoToStatus(errno, absl::StrCat("cannot write ", ignore_file.string()));
}

}  // namespace

absl::StatusOr<std::unique_ptr<DataFolder>> DataFolder::Open(const std::filesystem::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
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
  ABSL_RETURN_IF_ERROR(Conceal(path));
  if (!fs::exists(KeyFile(path), error))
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
