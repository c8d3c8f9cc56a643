#include <iostream>
#include <memory>

#include "absl/status/status_macros.h"
#include "cli/subcommands.h"

namespace arbiter::cli {

Exit RunService(const KeySource& key, const HostOptions& options) {
  HoldStopSignals();
  ABSL_ASSIGN_OR_RETURN(const auth::Key loaded, LoadKey(key));
  if (options.resolver_address && options.resolver.address.empty() &&
      (options.resolver_address->host == "0.0.0.0" || options.resolver_address->host == "::")) {
    return absl::InvalidArgumentError(
        "a resolver that listens on every address needs --advertise HOST:PORT, for gateways to "
        "reach it by");
  }
  ABSL_ASSIGN_OR_RETURN(const std::unique_ptr<Host> host, Host::Start(options, loaded));
  const HostOptions& bound = host->options();
  std::cout << "gRPC     "
            << (bound.gateway_address ? bound.gateway_address : bound.resolver_address)->ToString()
            << "\n"
            << "metrics  http://" << bound.status_address.ToString() << "/metrics\n"
            << std::flush;
  ABSL_RETURN_IF_ERROR(host->Serve(absl::OkStatus, absl::OkStatus));
  return 0;
}

}  // namespace arbiter::cli
