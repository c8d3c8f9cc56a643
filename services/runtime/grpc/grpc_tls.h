// gRPC's credentials, for a service's TLS options.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_GRPC_TLS_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_GRPC_TLS_H_

#include <memory>

#include "absl/status/statusor.h"
#include "grpcpp/security/credentials.h"
#include "grpcpp/security/server_credentials.h"
#include "services/runtime/posix/tls.h"

namespace arbiter {

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> ListenerCredentials(const TlsOptions& tls);

// For a gateway's connections to resolvers.
absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> ResolverCredentials(
    const TlsOptions& tls);

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_GRPC_TLS_H_
