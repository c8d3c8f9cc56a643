// What one gRPC call carries besides its messages: its token, its deadline and its status.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_GRPC_CALL_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_GRPC_CALL_H_

#include <chrono>
#include <string>

#include "absl/status/status.h"
#include "grpcpp/grpcpp.h"
#include "services/runtime/executor.h"

namespace arbiter {

// The errors of a call whose one request never came.
absl::Status RequestMissing();
absl::Status RequestTooSlow(std::chrono::seconds limit);

// A retry hint goes into the trailer `retry-after-ms`.
grpc::Status ToGrpc(const absl::Status& status, grpc::CallbackServerContext& context);

// The call's deadline on `clock`, or the maximum time if the call has none.
Micros DeadlineOf(const grpc::CallbackServerContext& context, const Clock& clock);

// The value of the `authorization` header, or "".
std::string AuthorizationOf(const grpc::CallbackServerContext& context);

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_GRPC_CALL_H_
