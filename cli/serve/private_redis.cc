#include "cli/serve/private_redis.h"

#include <unistd.h>

#include <cstdlib>
#include <system_error>
#include <vector>

#include "absl/memory/memory.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "services/auth/jwt/tokens.h"
#include "services/runtime/log.h"
#include "services/runtime/posix/loopback.h"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;

constexpr absl::Duration kQuickDeath = absl::Seconds(5);
constexpr int kMaxQuickDeaths = 3;

absl::StatusOr<std::string> FindRedis(const std::string& given) {
  std::error_code ignored;
  std::vector<fs::path> candidates = {given};
  if (given.empty()) {
    candidates = {fs::read_symlink("/proc/self/exe", ignored).parent_path() /
                  "../lib/arbiter/bin/redis-server"};
    const char* path =
        std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe): nothing sets variables.
    for (const std::string_view folder :
         absl::StrSplit(absl::NullSafeStringView(path), ':', absl::SkipEmpty())) {
      candidates.push_back(fs::path(folder) / "redis-server");
    }
  }
  for (const fs::path& candidate : candidates) {
    if (access(candidate.c_str(), X_OK) == 0) return fs::absolute(candidate, ignored);
  }
  return absl::NotFoundError(
      absl::StrCat("cannot find ", given.empty() ? "redis-server" : given,
                   "; name the program with --redis-server, or a running Redis with --redis"));
}

}  // namespace

absl::StatusOr<std::unique_ptr<PrivateRedis>> PrivateRedis::Start(const DataFolder& folder,
                                                                  const std::string& program) {
  auto redis = absl::WrapUnique(new PrivateRedis);
  redis->folder_ = folder.path();
  ABSL_ASSIGN_OR_RETURN(redis->program_, FindRedis(program));
  ABSL_ASSIGN_OR_RETURN(const uint16_t port, FindFreePort());
  redis->address_ = {.servers = {Loopback(port)}, .login = {.password = auth::Key::NewSecret()}};
  // A file keeps the password out of the list of processes.
  ABSL_RETURN_IF_ERROR(WritePrivateFile(
      folder.path() / "redis.conf",
      absl::StrCat("# Written anew by each `arbiter up`.\n", "bind 127.0.0.1\n", "port ", port,
                   "\n", "requirepass ", redis->address_.login.password, "\n", "appendonly yes\n",
                   "appendfsync always\n", "save \"\"\n", "shutdown-on-sigterm force\n",
                   "locale-collate C\n")));
  ABSL_RETURN_IF_ERROR(redis->Launch());
  // This wait only keeps the services from starting with a warning. They would wait too.
  while (!IsListening(port) && absl::Now() - redis->launched_at_ < absl::Seconds(1))
    absl::SleepFor(absl::Milliseconds(5));
  return redis;
}

absl::Status PrivateRedis::Launch() {
  launched_at_ = absl::Now();
  ABSL_ASSIGN_OR_RETURN(
      process_, ChildProcess::Start({program_, "redis.conf"}, folder_, folder_ / "redis.log"));
  return absl::OkStatus();
}

absl::Status PrivateRedis::Supervise() {
  const std::optional<int> code = process_->Poll();
  if (!code) return absl::OkStatus();
  const std::string news =
      absl::StrCat("Redis stopped with code ", *code, "; see ", (folder_ / "redis.log").string());
  quick_deaths_ = absl::Now() - launched_at_ < kQuickDeath ? quick_deaths_ + 1 : 0;
  if (quick_deaths_ >= kMaxQuickDeaths) return absl::UnavailableError(news);
  logging::Channel("up").Write(Level::kWarning, "starting Redis again", {{"error", news}});
  return Launch();
}

}  // namespace arbiter::cli
