// What the gateway's and the resolver's gRPC ends have in common.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_SERVER_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_SERVER_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "grpcpp/grpcpp.h"
#include "grpcpp/impl/service_type.h"
#include "services/runtime/executor.h"
#include "services/runtime/host_port.h"
#include "services/runtime/tls.h"

namespace arbiter {

// A listening service, with reflection, standard health and keepalive.
class GrpcServer {
 public:
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const HostPort& address,
                                                           const TlsOptions& tls,
                                                           std::unique_ptr<grpc::Service> service,
                                                           const std::string& service_name,
                                                           int max_request_bytes);

  // Takes no new calls, and waits for those that it has. After `patience` it cancels them. The
  // service's executor must still be running.
  void Stop(Micros patience);

  // With the port filled in, if 0 was asked for.
  const HostPort& address() const { return address_; }
  void SetServing(bool serving);

 private:
  GrpcServer() = default;

  HostPort address_;
  std::unique_ptr<grpc::Service> service_;
  std::unique_ptr<grpc::Server> server_;
};

// A retry hint goes into the trailer `retry-after-ms`.
grpc::Status ToGrpc(const absl::Status& status, grpc::CallbackServerContext& context);

// By `clock`. It is the end of time if the call has none.
Micros DeadlineOf(const grpc::CallbackServerContext& context, const Clock& clock);

// The value of the `authorization` header, or nothing.
std::string AuthorizationOf(const grpc::CallbackServerContext& context);

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_SERVER_H_
