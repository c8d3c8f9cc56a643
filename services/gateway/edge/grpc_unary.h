// A unary call of ArbiterService. Its token is checked before any of its request is read, and a
// caller that is slow to send the request or to read the reply is cut off.

#ifndef ARBITER_SERVICES_GATEWAY_EDGE_GRPC_UNARY_H_
#define ARBITER_SERVICES_GATEWAY_EDGE_GRPC_UNARY_H_

#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "services/auth/authenticator.h"
#include "services/runtime/executor.h"
#include "services/runtime/grpc/grpc_methods.h"

namespace arbiter::gateway {

struct UnaryMethod {
  using Message = google::protobuf::Message;
  using Reply = Callback<absl::StatusOr<std::unique_ptr<Message>>>;

  const Message& request_prototype;
  Executor& executor;
  // The handler runs on the executor. Its arguments stay valid until it has replied.
  std::function<void(const auth::Caller&, const Message& request,
                     const grpc::CallbackServerContext&, Reply)>
      serve;
};

// The reactor owns itself, and `method` must outlive it.
GrpcReactor<google::protobuf::Message>* OpenUnaryCall(grpc::CallbackServerContext& context,
                                                      const auth::Authenticator& authenticator,
                                                      const UnaryMethod& method);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_EDGE_GRPC_UNARY_H_
