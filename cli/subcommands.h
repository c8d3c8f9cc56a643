// What the subcommands that run or reach a service take and do. command_line.cc maps flags onto
// these.

#ifndef ARBITER_CLI_SUBCOMMANDS_H_
#define ARBITER_CLI_SUBCOMMANDS_H_

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/designer/subcommands.h"
#include "cli/key_source.h"
#include "cli/remote.h"
#include "cli/serve/services.h"
#include "services/auth/jwt/tokens.h"

namespace arbiter::cli {

inline constexpr uint16_t kDefaultPort = 7400;

struct UpOptions {
  KeySource key{.data_folder = ".arbiter"};
  uint16_t port = kDefaultPort;
  std::vector<std::string> packs;
  bool watch = false;
  std::string redis_program;
  bool private_redis = true;
  ServicesOptions services{.log = {.level = Level::kWarning},
                           .drain_timeout = std::chrono::seconds(1)};
};
Exit Up(UpOptions options);

// `gateway`, `resolver` and `recorder`.
Exit RunService(const KeySource& key, const ServicesOptions& options);

struct TokenOptions {
  KeySource key{.data_folder = ".arbiter"};
  auth::Caller caller;
  std::vector<std::string> worlds;
  std::string interest;  // As JSON.
  std::chrono::seconds lifetime = std::chrono::hours(24);
};
Exit PrintToken(TokenOptions options);

// An empty `name` defaults to the name of the pack's folder or file.
Exit Push(const std::string& pack, const std::string& name, const Remote& remote, bool json);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SUBCOMMANDS_H_
