#include "cli/live/gateway_caller.h"

#include <memory>
#include <string>

#include "absl/status/status_macros.h"
#include "absl/time/clock.h"
#include "services/runtime/json.h"

namespace arbiter::cli {

absl::StatusOr<bool> GatewayCaller::Execute(const v1::ExecuteRequest& request) const {
  ABSL_ASSIGN_OR_RETURN(const v1::ExecuteResponse response, Call(&Stub::Execute, request));
  ABSL_RETURN_IF_ERROR(Print(response));
  return response.outcome().accepted() &&
         response.outcome().completion().ending() != v1::ENDING_FAILED;
}

absl::StatusOr<v1::Value> GatewayCaller::ValueOf(const std::string& world,
                                                 const std::string& formula) const {
  v1::EvaluateRequest request;
  request.set_world(world);
  request.add_formulas(formula);
  ABSL_ASSIGN_OR_RETURN(const v1::EvaluateResponse response,
                        client_.Call(&Stub::Evaluate, request));
  if (response.values_size() != 1) return absl::InternalError("the gateway gave no value");
  return response.values(0);
}

absl::Status GatewayCaller::Watch(const v1::WatchRequest& request) const {
  const std::unique_ptr<grpc::ClientContext> context = client_.NewContext();
  const auto stream = client_.stub().Watch(context.get(), request);
  for (v1::WatchResponse response; stream->Read(&response);) ABSL_RETURN_IF_ERROR(Print(response));
  return client::FromGrpc(stream->Finish());
}

bool GatewayCaller::ShouldWait(const absl::Status& status, int tries) {
  constexpr int kMaxTries = 60;
  if (!absl::IsUnavailable(status) || !status.message().ends_with("has not settled") ||
      tries >= kMaxTries)
    return false;
  absl::SleepFor(absl::Milliseconds(50));
  return true;
}

absl::Status GatewayCaller::PrintJson(const google::protobuf::Message& message) {
  ABSL_ASSIGN_OR_RETURN(const std::string text, ToJson(message));
  std::cout << text << "\n" << std::flush;
  return absl::OkStatus();
}

}  // namespace arbiter::cli
