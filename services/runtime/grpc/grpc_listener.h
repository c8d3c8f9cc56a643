// Accepts a GrpcServer's connections, and finds them again by the peer that gRPC names for a call.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_GRPC_LISTENER_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_GRPC_LISTENER_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "grpcpp/grpcpp.h"
#include "services/runtime/posix/host_port.h"

namespace arbiter {

// Admit can be called from any thread.
class GrpcListener {
 public:
  // For the server that `builder` will build. What is read counts against `quota`.
  static std::unique_ptr<GrpcListener> Make(grpc::ServerBuilder& builder,
                                            std::shared_ptr<grpc::ServerCredentials> credentials,
                                            const grpc::ResourceQuota& quota);

  virtual ~GrpcListener() = default;

  // Call this once the server has started. Returns the port.
  virtual absl::StatusOr<uint16_t> Listen(const HostPort& address) = 0;
  // Records that a call from this peer has shown a valid token.
  virtual void Admit(std::string_view peer) = 0;

  // Call it before the server shuts down.
  virtual void StopListening() = 0;
  // Call this after shutdown. Callers have until the deadline to read their replies and close.
  virtual void CloseConnections(absl::Time deadline) = 0;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_GRPC_LISTENER_H_
