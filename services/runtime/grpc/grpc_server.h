// The gRPC port of a gateway or a resolver.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_GRPC_SERVER_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_GRPC_SERVER_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "grpcpp/grpcpp.h"
#include "grpcpp/impl/service_type.h"
#include "services/runtime/executor.h"
#include "services/runtime/grpc/open_streams.h"
#include "services/runtime/posix/host_port.h"
#include "services/runtime/posix/tls.h"

namespace arbiter {

class GrpcHealth;
class GrpcListener;

// A listening service, with reflection, standard health and keepalive. Until it has been started,
// its other methods do nothing.
class GrpcServer {
 public:
  struct Options {
    HostPort address;
    TlsOptions tls;
    std::optional<int> max_request_bytes;
    // The memory limit for connections, calls and incoming messages. Near the limit, gRPC slows
    // callers down, and then refuses and cancels calls.
    std::optional<size_t> memory_bytes;
  };

  // `streams` are the open streams of the server's service.
  GrpcServer(const std::string& service_name, OpenStreams& streams);
  // The streams' executor must have stopped.
  ~GrpcServer();

  // Returns the bound address, with the port filled in if 0 was asked for.
  absl::StatusOr<HostPort> Start(const Options& options, std::unique_ptr<grpc::Service> service);

  // Takes no new calls, drains its streams, and waits for callers to have their last replies. After
  // `patience` it cancels what is left. The executor must still be running.
  void Stop(Micros patience);

  // Records that a call from `peer`, as the call's context names it, has shown a valid token. Until
  // then, little is read from that connection. Can be called from any thread.
  void Admit(std::string_view peer);
  void SetServing(bool serving);

 private:
  OpenStreams& streams_;
  grpc::ResourceQuota quota_;
  std::unique_ptr<GrpcHealth> health_;
  std::unique_ptr<grpc::Service> service_;
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<GrpcListener> listener_;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_GRPC_SERVER_H_
