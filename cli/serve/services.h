// Wires any of a gateway, a resolver and a recorder to the real clock, Redis, the database and
// gRPC, within one process.

#ifndef ARBITER_CLI_SERVE_SERVICES_H_
#define ARBITER_CLI_SERVE_SERVICES_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "cli/serve/game_key_files.h"
#include "services/auth/jwt/tokens.h"
#include "services/gateway/core/environment.h"
#include "services/history/sql/drivers/open.h"
#include "services/recorder/environment.h"
#include "services/resolver/environment.h"
#include "services/runtime/log.h"
#include "services/runtime/posix/host_port.h"
#include "services/runtime/posix/tls.h"
#include "services/store/redis/redis_options.h"

namespace arbiter::cli {

struct ServicesOptions {
  logging::Options log;
  store::RedisOptions redis;
  sql::ConnectionOptions database;
  TlsOptions tls;
  HostPort status_address;
  // A service runs if it has an address. A resolver that is not told how gateways reach it
  // advertises this address.
  std::optional<HostPort> resolver_address;
  resolver::Options resolver;
  // A gateway with no list of resolvers uses the one beside it.
  std::optional<HostPort> gateway_address;
  gateway::Options gateway;
  HostPort web_address;
  size_t max_web_connections = 20'000;
  std::string console_folder;  // The default is the installed console.
  bool no_console = false;
  GameKeyOptions game_keys;

  // A recorder runs if it has options, and needs a database.
  std::optional<recorder::Options> recorder;
  // After a stop signal, the process keeps serving for the delay while it reports not ready. Then
  // it takes no new calls, and gives the open calls the timeout to finish.
  Micros drain_delay{0};
  Micros drain_timeout = std::chrono::seconds(10);

  // Where callers or gateways come in. Empty for a recorder alone.
  std::string grpc_address() const {
    const std::optional<HostPort>& address = gateway_address ? gateway_address : resolver_address;
    return address ? address->ToString() : "";
  }
};

// Destroying it drains the services: first the gateway, then the resolver.
class Services {
 public:
  // Only a recorder can do without a key.
  static absl::StatusOr<std::unique_ptr<Services>> Start(ServicesOptions options,
                                                         const std::optional<auth::Key>& key);

  virtual ~Services() = default;

  // With the ports filled in, and `no_console` set if none was found.
  virtual const ServicesOptions& options() const = 0;

  // Serves until a stop signal or an error. `on_ready` runs when the services are first able to
  // serve, and /readyz fails until it has run. `on_tick` runs several times a second.
  virtual absl::Status Serve(const std::function<absl::Status()>& on_ready,
                             const std::function<absl::Status()>& on_tick) = 0;
};

// Keeps SIGINT, SIGTERM and SIGHUP for Services::Serve, and starts the log. Call it before any
// thread starts.
void PrepareToServe(const logging::Options& log);

// For lines about the process as a whole.
logging::Channel LogOf(const ServicesOptions& options);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SERVE_SERVICES_H_
