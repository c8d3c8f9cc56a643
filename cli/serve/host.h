// Wires a gateway, a resolver or both to the real clock, Redis and gRPC, within one process.

#ifndef ARBITER_CLI_SERVE_HOST_H_
#define ARBITER_CLI_SERVE_HOST_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "cli/serve/game_key_files.h"
#include "services/auth/tokens.h"
#include "services/gateway/environment.h"
#include "services/resolver/environment.h"
#include "services/runtime/host_port.h"
#include "services/runtime/log.h"
#include "services/runtime/tls.h"
#include "services/store/redis_options.h"

namespace arbiter::cli {

struct HostOptions {
  logging::Options log;
  store::RedisOptions redis;
  TlsOptions tls;
  HostPort status_address;
  // A service runs if it has an address. A resolver that is not told how gateways reach it uses
  // that.
  std::optional<HostPort> resolver_address;
  resolver::Options resolver;
  // A gateway with no list of resolvers uses the one beside it.
  std::optional<HostPort> gateway_address;
  gateway::Options gateway;
  HostPort web_address;
  size_t max_web_connections = 20'000;
  std::string console_folder;  // The default is that of the install.
  bool no_console = false;
  GameKeyOptions game_keys;
  // After a signal to stop, it serves on for the delay while it says that it is not ready. Then it
  // takes no new calls, and gives those that it has the timeout to finish.
  Micros drain_delay{0};
  Micros drain_timeout = std::chrono::seconds(10);

  // Where callers or gateways come in.
  const HostPort& grpc_address() const {
    return gateway_address ? *gateway_address : *resolver_address;
  }
};

// Destroying it drains the services: first the gateway, then the resolver.
class Host {
 public:
  static absl::StatusOr<std::unique_ptr<Host>> Start(HostOptions options, const auth::Key& key);

  virtual ~Host() = default;

  // With the ports filled in, and `no_console` set if none was found.
  virtual const HostOptions& options() const = 0;

  // Serves until a signal to stop, or an error. `on_ready` runs when the services first can, and
  // /readyz fails until it has. `on_tick` runs several times a second.
  virtual absl::Status Serve(const std::function<absl::Status()>& on_ready,
                             const std::function<absl::Status()>& on_tick) = 0;
};

// Keeps SIGINT, SIGTERM and SIGHUP for Host::Serve, and starts the log. Call it before any thread
// starts.
void PrepareToServe(const logging::Options& log);

// For lines about the process as a whole.
logging::Channel LogOf(const HostOptions& options);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SERVE_HOST_H_
