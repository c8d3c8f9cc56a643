#include "services/gateway/calls/batch.h"

#include <utility>

#include "absl/strings/str_join.h"
#include "arbiter/v1/service.writer.h"
#include "protocol/errors.h"
#include "protos/writer/frames.h"
#include "services/gateway/calls/command_operation.h"
#include "services/gateway/calls/gateway.h"
#include "services/gateway/calls/plain_execute.h"

namespace arbiter::gateway {
namespace {

using Result = v1::ExecuteBatchesResponse::Result;

// A group is queued or shed whole, so it is submitted once it has this much.
constexpr size_t kGroupCommands = 256;
constexpr size_t kGroupBytes = size_t{256} << 10U;

static_assert(int{Result::kOutcomeFieldNumber} == internal::OperationResult::kOutcomeFieldNumber &&
              int{Result::kErrorFieldNumber} == internal::OperationResult::kErrorFieldNumber);

}  // namespace

Batch::Batch(Gateway& gateway, auth::Caller caller, Callback<std::string> reply, Micros deadline)
    : gateway_(gateway),
      caller_(std::move(caller)),
      name_in_history_(NameInHistory(gateway.environment(), caller_)),
      reply_(std::move(reply)),
      deadline_(deadline),
      started_at_(gateway.environment().clock.Now()) {}

void Batch::Run(const v1::ExecuteBatchesRequest& request) {
  gateway_.environment().metrics.batch_commands.Observe(request.requests_size());
  results_.resize(request.requests_size());
  // One more than there are commands, so that the reply waits until all are submitted.
  unanswered_ = results_.size() + 1;
  size_t index = 0;
  for (const v1::ExecuteRequest& each : request.requests()) {
    if (!IsPlainCommand(caller_, each)) {
      SubmitGroups();
      CallAlone(each, index);
    } else if (const absl::Status charged = gateway_.Charge(caller_, each); !charged.ok()) {
      SetError(index, charged);
      Answered(1);
    } else {
      Gather(each, index);
    }
    ++index;
  }
  SubmitGroups();
  Answered(1);
}

void Batch::CallAlone(const v1::ExecuteRequest& request, size_t index) {
  gateway_.Call<v1::ExecuteRequest, v1::ExecuteResponse>(
      caller_, request,
      [this, self = shared_from_this(), index](const absl::StatusOr<v1::ExecuteResponse>& answer) {
        if (answer.ok()) {
          results_[index] = storage_.emplace_back(Encode<v1::ExecuteBatchesResponse>(
              [&](const auto& out) { out.add_results().outcome().Merge(answer->outcome()); }));
        } else {
          SetError(index, answer.status());
        }
        Answered(1);
      },
      deadline_);
}

void Batch::Gather(const v1::ExecuteRequest& request, size_t index) {
  const auto [entry, is_new] = group_of_.try_emplace(request.world(), groups_.size());
  Group& group = is_new ? groups_.emplace_back(request.world()) : groups_[entry->second];
  const RequestId id = RequestIdFor(caller_, request, gateway_.environment().random);
  AddOperation(caller_, name_in_history_, request, id, group.frames);
  group.commands.push_back({id, index, request.command().kind_case()});
  if (group.commands.size() >= kGroupCommands || group.frames.size() >= kGroupBytes) Submit(group);
}

void Batch::Submit(Group& group) {
  if (group.commands.empty()) return;
  Operations operations{
      .frames = group.frames.Take(), .count = group.commands.size(), .deadline = deadline_};
  gateway_.router().SubmitAll(
      group.world, std::move(operations),
      [self = shared_from_this(),
       sent = Group{.world = group.world, .commands = std::exchange(group.commands, {})}](
          const absl::StatusOr<std::string_view>& results) { self->OnResults(sent, results); });
}

void Batch::SubmitGroups() {
  for (Group& group : groups_) Submit(group);
  groups_.clear();
  group_of_.clear();
}

void Batch::OnResults(const Group& group, const absl::StatusOr<std::string_view>& results) {
  std::string_view frames = storage_.emplace_back(results.value_or(""));
  size_t served = 0;
  for (const Command& command : group.commands) {
    results_[command.index] = TakeFrames(frames, 1);
    if (!results.ok()) SetError(command.index, results.status());
    if (const absl::Status error = ErrorInResult(results_[command.index]); error.ok()) {
      ++served;
    } else {
      Report(group, command, error);
    }
  }
  const Environment& env = gateway_.environment();
  env.metrics.CountRequests("Execute", absl::StatusCode::kOk, env.clock.Now() - started_at_,
                            served);
  Answered(group.commands.size());
}

void Batch::Report(const Group& group, const Command& command, const absl::Status& status) const {
  CallReport(gateway_.environment(), caller_, group.world, command.kind, command.id, started_at_)
      .Finish(status);
}

void Batch::SetError(size_t index, const absl::Status& status) {
  results_[index] = storage_.emplace_back(Encode<v1::ExecuteBatchesResponse>(
      [&](const auto& out) { out.add_results().error().Merge(ToError(status)); }));
}

void Batch::Answered(size_t count) {
  unanswered_ -= count;
  if (unanswered_ == 0) std::move(reply_)(absl::StrJoin(results_, ""));
}

}  // namespace arbiter::gateway
