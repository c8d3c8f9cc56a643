// The API as JSON: `POST /v1/METHOD` for each call, and a WebSocket at /v1/Session.

#ifndef ARBITER_SERVICES_GATEWAY_EDGE_WEB_H_
#define ARBITER_SERVICES_GATEWAY_EDGE_WEB_H_

#include "services/auth/authenticator.h"
#include "services/gateway/calls/gateway.h"
#include "services/runtime/grpc/open_streams.h"
#include "services/runtime/http/http_server.h"

namespace arbiter::gateway {

HttpServer::Route WebApi(Gateway& gateway, OpenStreams& streams,
                         const auth::Authenticator& authenticator);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_EDGE_WEB_H_
