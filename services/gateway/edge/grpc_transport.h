// The Transport over gRPC: one long-lived stream to each resolver, opened when first needed.

#ifndef ARBITER_SERVICES_GATEWAY_EDGE_GRPC_TRANSPORT_H_
#define ARBITER_SERVICES_GATEWAY_EDGE_GRPC_TRANSPORT_H_

#include <memory>

#include "services/auth/jwt/tokens.h"
#include "services/gateway/core/transport.h"
#include "services/runtime/executor.h"
#include "services/runtime/posix/tls.h"

namespace arbiter::gateway {

class GrpcTransport : public Transport {
 public:
  static absl::StatusOr<std::unique_ptr<GrpcTransport>> Make(Executor& executor, auth::Key key,
                                                             const TlsOptions& tls);

  // Ends every stream, and waits for gRPC to release them. Nothing is sent afterwards. Call it from
  // outside the executor, which must still be running.
  virtual void Shutdown() = 0;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_EDGE_GRPC_TRANSPORT_H_
