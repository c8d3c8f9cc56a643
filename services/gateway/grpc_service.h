// ArbiterService over gRPC.

#ifndef ARBITER_SERVICES_GATEWAY_GRPC_SERVICE_H_
#define ARBITER_SERVICES_GATEWAY_GRPC_SERVICE_H_

#include <memory>

#include "grpcpp/impl/service_type.h"
#include "services/auth/tokens.h"
#include "services/gateway/gateway.h"

namespace arbiter::gateway {

std::unique_ptr<grpc::Service> MakeGrpcService(Gateway& gateway, auth::Key key);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_GRPC_SERVICE_H_
