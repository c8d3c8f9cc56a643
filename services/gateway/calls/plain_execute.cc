#include "services/gateway/calls/plain_execute.h"

#include <utility>

#include "protocol/errors.h"
#include "protocol/homes.h"
#include "protos/writer/frames.h"
#include "services/gateway/calls/gateway.h"

namespace arbiter::gateway {

static_assert(int{v1::ExecuteResponse::kOutcomeFieldNumber} ==
              internal::OperationResult::kOutcomeFieldNumber);

bool IsPlainCommand(const auth::Caller& caller, const v1::ExecuteRequest& request) {
  return caller.role != auth::Role::kPlayer &&
         !logging::Enabled(auth::IsStaff(caller.role) ? Level::kWarning : Level::kDebug) &&
         !request.command().has_transfer() && !request.command().has_park() &&
         !IsHome(request.world()) && request.character().empty() && Admit(caller, request).ok();
}

// A result has one field, which starts with its tag.
absl::Status ErrorInResult(std::string_view frame) {
  const std::string_view bytes = TakeFrame(frame).value_or("");
  if (!bytes.empty() &&
      static_cast<uint8_t>(bytes.front()) >> 3U == internal::OperationResult::kOutcomeFieldNumber)
    return absl::OkStatus();
  internal::OperationResult result;
  return result.ParseFromString(bytes) && result.has_error()
             ? FromError(result.error())
             : absl::InternalError("the resolver's answer cannot be parsed");
}

void ExecutePlainly(Gateway& gateway, const auth::Caller& caller, const v1::ExecuteRequest& request,
                    Callback<absl::StatusOr<std::string_view>> done) {
  if (absl::Status charged = gateway.Charge(caller, request); !charged.ok()) {
    std::move(done)(std::move(charged));
    return;
  }
  const Environment& env = gateway.environment();
  const RequestId id = RequestIdFor(caller, request, env.random);
  Encoding frame;
  AddOperation(caller, NameInHistory(env, caller), request, id, frame);
  gateway.router().SubmitAll(
      request.world(), {.frames = frame.Take()},
      [report = CallReport(env, caller, request.world(), request.command().kind_case(), id,
                           env.clock.Now()),
       done = std::move(done)](absl::StatusOr<std::string_view> result) mutable {
        const absl::Status status = result.ok() ? ErrorInResult(*result) : result.status();
        report.Finish(status);
        std::move(done)(status.ok()
                            ? absl::StatusOr<std::string_view>(TakeFrame(*result).value_or(""))
                            : status);
      });
}

}  // namespace arbiter::gateway
