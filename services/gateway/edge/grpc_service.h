// ArbiterService over gRPC.

#ifndef ARBITER_SERVICES_GATEWAY_EDGE_GRPC_SERVICE_H_
#define ARBITER_SERVICES_GATEWAY_EDGE_GRPC_SERVICE_H_

#include <memory>

#include "grpcpp/impl/service_type.h"
#include "services/auth/authenticator.h"
#include "services/gateway/calls/gateway.h"
#include "services/runtime/grpc/open_streams.h"

namespace arbiter::gateway {

std::unique_ptr<grpc::Service> MakeGrpcService(Gateway& gateway, OpenStreams& streams,
                                               const auth::Authenticator& authenticator);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_EDGE_GRPC_SERVICE_H_
