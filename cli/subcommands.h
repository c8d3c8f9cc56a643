// What each subcommand of `arbiter` takes and does. main.cc maps flags onto these.

#ifndef ARBITER_CLI_SUBCOMMANDS_H_
#define ARBITER_CLI_SUBCOMMANDS_H_

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/serve/host.h"
#include "services/auth/tokens.h"

namespace arbiter::cli {

inline constexpr uint16_t kDefaultPort = 7400;

// An exit code, if the subcommand has said all there is to say. Otherwise, an error to show.
using Exit = absl::StatusOr<int>;

// Where the signing key comes from: the first of these that is set.
struct KeySource {
  std::string secret;
  std::string file;
  std::string data_folder;
};
absl::StatusOr<auth::Key> LoadKey(const KeySource& source);

// A gateway to talk to.
struct Remote {
  std::string address;
  std::string token;
};

struct UpOptions {
  KeySource key{.data_folder = ".arbiter"};
  uint16_t port = kDefaultPort;
  std::vector<std::string> packs;
  std::string redis_program;
  bool private_redis = true;
  HostOptions host;
};
Exit Up(UpOptions options);

// `gateway` and `resolver`.
Exit RunService(const KeySource& key, const HostOptions& options);

struct TokenOptions {
  KeySource key{.data_folder = ".arbiter"};
  auth::Caller caller;
  std::chrono::seconds lifetime = std::chrono::hours(24);
};
Exit PrintToken(TokenOptions options);

Exit Check(const std::string& pack, bool json);

// An empty `name` is that of the pack's folder or file.
Exit Push(const std::string& pack, const std::string& name, const Remote& remote);

// Runs in this process if `remote` has no address.
Exit Test(const std::vector<std::string>& paths, const Remote& remote);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SUBCOMMANDS_H_
