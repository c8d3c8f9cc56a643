// How a gateway reaches resolvers. A transport is called on the gateway's executor, and calls back
// there later.

#ifndef ARBITER_SERVICES_GATEWAY_CORE_TRANSPORT_H_
#define ARBITER_SERVICES_GATEWAY_CORE_TRANSPORT_H_

#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "arbiter/internal/resolver.pb.h"

namespace arbiter::gateway {

class Transport {
 public:
  struct Listener {
    std::function<void(const std::string& address, const internal::JobResult&)> on_result;
    // Any job that was sent to `address` and not answered may or may not have been done.
    std::function<void(const std::string& address, const absl::Status& why)> on_broken;
  };

  virtual ~Transport() = default;

  virtual void Listen(Listener listener) = 0;
  // `job` is an encoded Job. Jobs that are waiting for the same address are sent together.
  virtual void Send(const std::string& address, std::string_view job) = 0;
  // Drops the connection, which then counts as broken. A new one may reach another resolver.
  virtual void Disconnect(const std::string& address) = 0;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CORE_TRANSPORT_H_
