#include "cli/live/remote_stage.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "cli/live/publish.h"

namespace arbiter::cli {
namespace {

using Stub = client::Client::Stub;

constexpr absl::Duration kLongestAdvance = absl::Minutes(10);
constexpr absl::Duration kLongestDelivery = absl::Seconds(30);
constexpr absl::Duration kPollInterval = absl::Milliseconds(100);

}  // namespace

absl::Status RemoteStage::UsePack(const PackSource& source) {
  ABSL_ASSIGN_OR_RETURN(pack_id_, PublishPack(client_, source, ""));
  return absl::OkStatus();
}

absl::Status RemoteStage::OpenWorld(uint64_t seed, const std::string& experience) {
  seed_ = seed;
  carried_.clear();
  ABSL_ASSIGN_OR_RETURN(world_, Create(pack_id_, experience));
  return absl::OkStatus();
}

absl::StatusOr<RemoteStage::World> RemoteStage::Create(const std::string& pack_id,
                                                       const std::string& experience) {
  v1::CreateWorldRequest request;
  request.set_world(absl::StrCat("scenario-", absl::Hex(absl::Uniform<uint64_t>(random_))));
  request.set_pack(pack_id);
  request.set_experience(experience);
  request.set_clock(v1::CLOCK_MANUAL);
  request.set_isolated(true);
  *request.mutable_date() = date();
  request.mutable_seed()->set_value(seed_);
  ABSL_RETURN_IF_ERROR(client_.Call(&Stub::CreateWorld, request).status());
  return World{request.world(), pack_id};
}

void RemoteStage::Delete(const World& world) const {
  v1::DeleteWorldRequest request;
  request.set_world(world.id);
  client_.Call(&Stub::DeleteWorld, request).IgnoreError();
}

absl::StatusOr<v1::Outcome> RemoteStage::Transfer(v1::Transfer transfer, const PackSource* pack,
                                                  const std::string& experience) {
  ABSL_ASSIGN_OR_RETURN(const std::string pack_id, pack == nullptr
                                                       ? absl::StatusOr<std::string>(world_.pack_id)
                                                       : PublishPack(client_, *pack, ""));
  ABSL_ASSIGN_OR_RETURN(World other, Create(pack_id, experience));
  const absl::Cleanup delete_other = [&] { Delete(other); };
  const bool watching = !world_.cursor.empty();
  if (watching)
    ABSL_RETURN_IF_ERROR(ReadUntil(other, [](const v1::WatchResponse&) { return true; }));

  v1::ExecuteRequest request;
  transfer.set_to(other.id);
  *request.mutable_command()->mutable_transfer() = std::move(transfer);
  ABSL_ASSIGN_OR_RETURN(v1::Outcome outcome, Execute(request));
  if (watching) {
    ABSL_ASSIGN_OR_RETURN(carried_, TakeEvents());
  }
  if (outcome.completion().ending() == v1::ENDING_COMPLETED) std::swap(world_, other);
  return outcome;
}

absl::Status RemoteStage::Upgrade(const PackSource& pack) {
  v1::UpgradeWorldRequest request;
  request.set_world(world_.id);
  ABSL_ASSIGN_OR_RETURN(*request.mutable_pack(), PublishPack(client_, pack, ""));
  ABSL_RETURN_IF_ERROR(client_.Call(&Stub::UpgradeWorld, request).status());
  world_.pack_id = request.pack();
  return absl::OkStatus();
}

absl::StatusOr<v1::Outcome> RemoteStage::Execute(v1::ExecuteRequest request) {
  request.set_world(world_.id);
  ABSL_ASSIGN_OR_RETURN(const v1::ExecuteResponse response, client_.Call(&Stub::Execute, request));
  return request.command().has_advance() || request.command().has_transfer()
             ? AwaitCompletion(response.outcome())
             : response.outcome();
}

// A world is unavailable while it catches up on its timers.
absl::StatusOr<v1::Outcome> RemoteStage::AwaitCompletion(v1::Outcome outcome) const {
  v1::GetRequestRequest request;
  request.set_world(world_.id);
  request.set_request_id(outcome.request_id());
  const absl::Time deadline = absl::Now() + kLongestAdvance;
  while (!outcome.has_completion()) {
    const absl::StatusOr<v1::GetRequestResponse> response =
        client_.Call(&Stub::GetRequest, request);
    if (response.ok()) {
      if (response->outcome().has_completion())
        *outcome.mutable_completion() = response->outcome().completion();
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
  request.set_world(world_.id);
  request.add_formulas(formula);
  ABSL_ASSIGN_OR_RETURN(const v1::EvaluateResponse response,
                        client_.Call(&Stub::Evaluate, request));
  if (response.values_size() != 1) return absl::InternalError("the gateway gave no value");
  return response.values(0);
}

absl::StatusOr<v1::CanActivateResponse> RemoteStage::CanActivate(const v1::Activate& activation) {
  v1::CanActivateRequest request;
  request.set_world(world_.id);
  *request.mutable_activate() = activation;
  return client_.Call(&Stub::CanActivate, request);
}

absl::StatusOr<v1::GetTooltipsResponse> RemoteStage::Tooltips(v1::GetTooltipsRequest request) {
  request.set_world(world_.id);
  return client_.Call(&Stub::GetTooltips, request);
}

absl::StatusOr<v1::ExplainAttributeResponse> RemoteStage::Explain(
    v1::ExplainAttributeRequest request) {
  request.set_world(world_.id);
  return client_.Call(&Stub::ExplainAttribute, request);
}

absl::Status RemoteStage::DeliverMail() {
  v1::GetWorldRequest request;
  request.set_world(world_.id);
  for (const absl::Time deadline = absl::Now() + kLongestDelivery; absl::Now() < deadline;
       absl::SleepFor(absl::Milliseconds(2))) {
    ABSL_ASSIGN_OR_RETURN(const v1::GetWorldResponse response,
                          client_.Call(&Stub::GetWorld, request));
    if (response.world().mail_on_the_way() == 0) return absl::OkStatus();
  }
  return absl::DeadlineExceededError("mail is still on its way after 30 seconds");
}

absl::Status RemoteStage::Watch() {
  world_.cursor.clear();
  return ReadUntil(world_, [](const v1::WatchResponse&) { return true; });
}

// An advance of no time changes nothing, and its completion follows all that has happened.
absl::StatusOr<std::vector<v1::Event>> RemoteStage::TakeEvents() {
  v1::ExecuteRequest marker;
  marker.mutable_command()->mutable_advance()->mutable_by();
  ABSL_ASSIGN_OR_RETURN(const v1::Outcome outcome, Execute(marker));
  std::vector<v1::Event> events = std::exchange(carried_, {});
  bool lost = false;
  ABSL_RETURN_IF_ERROR(ReadUntil(world_, [&](v1::WatchResponse& response) {
    lost |= response.has_snapshot();
    std::ranges::move(*response.mutable_events(), std::back_inserter(events));
    return lost || (!events.empty() && events.back().request_id() == outcome.request_id());
  }));
  if (lost) return absl::DataLossError("the gateway no longer has the world's events");
  return events;
}

absl::Status RemoteStage::ReadUntil(World& world,
                                    absl::FunctionRef<bool(v1::WatchResponse&)> is_last) const {
  v1::WatchRequest request;
  request.add_worlds(world.id);
  if (!world.cursor.empty()) (*request.mutable_cursors())[world.id] = world.cursor;
  const std::unique_ptr<grpc::ClientContext> context = client_.NewContext();
  context->set_deadline(std::chrono::system_clock::now() + client::Client::kTimeout);
  const auto stream = client_.stub().Watch(context.get(), request);
  for (v1::WatchResponse response; stream->Read(&response);) {
    if (!is_last(response) || response.cursor().empty()) continue;
    world.cursor = response.cursor();
    context->TryCancel();
    stream->Finish();
    return absl::OkStatus();
  }
  const absl::Status status = client::FromGrpc(stream->Finish());
  return status.ok() ? absl::UnavailableError("the watch ended early") : status;
}

}  // namespace arbiter::cli
