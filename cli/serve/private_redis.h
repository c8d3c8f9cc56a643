// The Redis of `arbiter up`: on loopback, behind a password, with an append-only file in the data
// folder that it syncs before it answers.

#ifndef ARBITER_CLI_SERVE_PRIVATE_REDIS_H_
#define ARBITER_CLI_SERVE_PRIVATE_REDIS_H_

#include <filesystem>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "cli/serve/child_process.h"
#include "cli/serve/data_folder.h"
#include "services/store/redis/redis_address.h"

namespace arbiter::cli {

class PrivateRedis {
 public:
  // With no `program`, it takes the redis-server that was installed with Arbiter, or else the
  // PATH's.
  static absl::StatusOr<std::unique_ptr<PrivateRedis>> Start(const DataFolder& folder,
                                                             const std::string& program);

  const store::RedisAddress& address() const { return address_; }

  // Starts Redis again if it has died. One that keeps dying is an error.
  absl::Status Supervise();

 private:
  PrivateRedis() = default;
  absl::Status Launch();

  std::filesystem::path folder_;
  std::string program_;
  store::RedisAddress address_;
  std::unique_ptr<ChildProcess> process_;
  absl::Time launched_at_;
  int quick_deaths_ = 0;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SERVE_PRIVATE_REDIS_H_
