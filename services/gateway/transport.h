// How a gateway reaches resolvers. It is called on the gateway's executor, and calls back there
// later.

#ifndef ARBITER_SERVICES_GATEWAY_TRANSPORT_H_
#define ARBITER_SERVICES_GATEWAY_TRANSPORT_H_

#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "arbiter/v1/resolver.pb.h"

namespace arbiter::gateway {

class Transport {
 public:
  struct Listener {
    std::function<void(v1::JobResult)> on_result;
    // Any job that was sent to `address` and not answered may or may not have been done.
    std::function<void(const std::string& address, const absl::Status& why)> on_broken;
  };

  virtual ~Transport() = default;

  virtual void Listen(Listener listener) = 0;
  // `job` is an encoded Job. Those that are waiting for one address travel together.
  virtual void Send(const std::string& address, std::string_view job) = 0;
  // Gives up on the connection, which then counts as broken. The next may reach another resolver.
  virtual void Disconnect(const std::string& address) = 0;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_TRANSPORT_H_
