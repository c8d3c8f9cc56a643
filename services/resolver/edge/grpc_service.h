// ResolverService over gRPC.

#ifndef ARBITER_SERVICES_RESOLVER_EDGE_GRPC_SERVICE_H_
#define ARBITER_SERVICES_RESOLVER_EDGE_GRPC_SERVICE_H_

#include <memory>

#include "grpcpp/impl/service_type.h"
#include "services/auth/authenticator.h"
#include "services/resolver/resolver.h"
#include "services/runtime/grpc/open_streams.h"

namespace arbiter::resolver {

// `resolver` is read on the streams' executor, and may be null until the server knows its own
// address.
std::unique_ptr<grpc::Service> MakeGrpcService(const std::unique_ptr<Resolver>& resolver,
                                               OpenStreams& streams,
                                               const auth::Authenticator& authenticator);

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_EDGE_GRPC_SERVICE_H_
