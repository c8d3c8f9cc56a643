// Turns an admitted ExecuteRequest into the operation that a resolver runs.

#ifndef ARBITER_SERVICES_GATEWAY_CALLS_COMMAND_OPERATION_H_
#define ARBITER_SERVICES_GATEWAY_CALLS_COMMAND_OPERATION_H_

#include <string>
#include <string_view>

#include "absl/random/bit_gen_ref.h"
#include "arbiter/v1/service.pb.h"
#include "protocol/request_id.h"
#include "protos/writer/writer.h"
#include "services/auth/caller.h"
#include "services/gateway/core/environment.h"

namespace arbiter::gateway {

RequestId RequestIdFor(const auth::Caller& caller, const v1::ExecuteRequest& request,
                       absl::BitGenRef random);

// Makes the character the command's `entity` or `target`, wherever that is left out. It writes out
// a count of 1 too, since one order may come from two programs.
void FillInCharacter(const std::string& character, v1::Command& command);

// The caller as Entry.caller has it. Empty if there is no history.
std::string NameInHistory(const Environment& env, const auth::Caller& caller);

// Appends the operation to `frames`. `name` is from NameInHistory.
void AddOperation(const auth::Caller& caller, std::string_view name,
                  const v1::ExecuteRequest& request, RequestId id, Encoding& frames);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CALLS_COMMAND_OPERATION_H_
