#include "cli/scenario/remote_stage.h"

#include <utility>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "cli/files/publish.h"

namespace arbiter::cli {
namespace {

using Stub = client::Client::Stub;

constexpr absl::Duration kLongestAdvance = absl::Minutes(10);
constexpr absl::Duration kPollInterval = absl::Milliseconds(100);

}  // namespace

absl::Status RemoteStage::UsePack(const PackSource& source) {
  ABSL_ASSIGN_OR_RETURN(pack_id_, PublishPack(client_, source, ""));
  return absl::OkStatus();
}

absl::Status RemoteStage::OpenWorld(uint64_t seed) {
  world_ = absl::StrCat("scenario-", absl::Hex(absl::Uniform<uint64_t>(random_)));
  v1::CreateWorldRequest request;
  request.set_world(world_);
  request.set_pack(pack_id_);
  request.set_clock(v1::CLOCK_MANUAL);
  request.mutable_seed()->set_value(seed);
  return client_.Call(&Stub::CreateWorld, request).status();
}

void RemoteStage::CloseWorld() {
  v1::DeleteWorldRequest request;
  request.set_world(world_);
  client_.Call(&Stub::DeleteWorld, request).IgnoreError();
}

absl::StatusOr<v1::Outcome> RemoteStage::Execute(const v1::Command& command) {
  v1::ExecuteRequest request;
  request.set_world(world_);
  *request.mutable_command() = command;
  ABSL_ASSIGN_OR_RETURN(const v1::ExecuteResponse response, client_.Call(&Stub::Execute, request));
  return command.has_advance() ? AwaitCompletion(response.outcome()) : response.outcome();
}

// A world that is catching up is unavailable until it has.
absl::StatusOr<v1::Outcome> RemoteStage::AwaitCompletion(v1::Outcome outcome) const {
  v1::GetRequestRequest request;
  request.set_world(world_);
  request.set_request_id(outcome.request_id());
  const absl::Time deadline = absl::Now() + kLongestAdvance;
  while (!outcome.has_completion()) {
    const absl::StatusOr<v1::GetRequestResponse> response =
        client_.Call(&Stub::GetRequest, request);
    if (response.ok()) {
      outcome = response->outcome();
    } else if (absl::IsUnavailable(response.status()) && absl::Now() < deadline) {
      absl::SleepFor(kPollInterval);
    } else {
      return response.status();
    }
  }
  return outcome;
}

absl::StatusOr<v1::Value> RemoteStage::Evaluate(const std::string& formula) {
  v1::EvaluateRequest request;
  request.set_world(world_);
  request.add_formulas(formula);
  ABSL_ASSIGN_OR_RETURN(const v1::EvaluateResponse response,
                        client_.Call(&Stub::Evaluate, request));
  if (response.values_size() != 1) return absl::InternalError("the gateway gave no value");
  return response.values(0);
}

}  // namespace arbiter::cli
