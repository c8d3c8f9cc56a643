// The streaming calls of ArbiterService. Each returns a reactor that owns itself.

#ifndef ARBITER_SERVICES_GATEWAY_EDGE_GRPC_STREAMS_H_
#define ARBITER_SERVICES_GATEWAY_EDGE_GRPC_STREAMS_H_

#include "arbiter/v1/service.pb.h"
#include "grpcpp/grpcpp.h"
#include "services/auth/authenticator.h"
#include "services/gateway/calls/gateway.h"
#include "services/runtime/grpc/grpc_methods.h"
#include "services/runtime/grpc/open_streams.h"

namespace arbiter::gateway {

// A reply is raw bytes, most of which come from resolvers.
using BatchReactor = GrpcReactor<grpc::ByteBuffer>;
using SessionReactor = GrpcReactor<v1::SessionResponse>;
// A watch's messages are raw bytes, so that one encoding serves every watcher.
using WatchReactor = GrpcReactor<grpc::ByteBuffer>;

BatchReactor* OpenBatchStream(grpc::CallbackServerContext& context, OpenStreams& streams,
                              Gateway& gateway, const auth::Authenticator& authenticator);
SessionReactor* OpenSessionStream(grpc::CallbackServerContext& context, OpenStreams& streams,
                                  Gateway& gateway, const auth::Authenticator& authenticator);
WatchReactor* OpenWatchStream(grpc::CallbackServerContext& context, OpenStreams& streams,
                              Gateway& gateway, const auth::Authenticator& authenticator);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_EDGE_GRPC_STREAMS_H_
