// A server's command for one world, with nothing for the gateway to do but pass its outcome on.
// That then needs no parsing, which would cost a good part of what the rules do.

#ifndef ARBITER_SERVICES_GATEWAY_CALLS_PLAIN_EXECUTE_H_
#define ARBITER_SERVICES_GATEWAY_CALLS_PLAIN_EXECUTE_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "arbiter/v1/service.pb.h"
#include "services/auth/caller.h"
#include "services/runtime/executor.h"

namespace arbiter::gateway {

class Gateway;

// Whether the command is admitted, and is no move, needs no home, and gets no line in the log.
bool IsPlainCommand(const auth::Caller& caller, const v1::ExecuteRequest& request);

// The error in a framed OperationResult for a command. It is OK if that has an outcome.
absl::Status ErrorInResult(std::string_view frame);

// Like Gateway::Call, for a plain command. `done` gets an encoded ExecuteResponse, for the call.
void ExecutePlainly(Gateway& gateway, const auth::Caller& caller, const v1::ExecuteRequest& request,
                    Callback<absl::StatusOr<std::string_view>> done);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CALLS_PLAIN_EXECUTE_H_
