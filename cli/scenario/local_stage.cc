#include "cli/scenario/local_stage.h"

#include <string>
#include <variant>

#include "engine/transit/arrival.h"
#include "engine/transit/departure.h"
#include "engine/transit/parcel.h"
#include "engine/upgrade/upgrade.h"
#include "engine/wire/authority.h"
#include "engine/wire/open_world.h"
#include "engine/wire/query.h"
#include "engine/wire/render.h"

namespace arbiter::cli {

absl::Status LocalStage::UsePack(const PackSource& source) {
  pack_ = source.pack;
  return absl::OkStatus();
}

absl::Status LocalStage::OpenWorld(uint64_t seed, const std::string& experience) {
  ABSL_ASSIGN_OR_RETURN(world_, engine::OpenWorld(pack_, seed, experience));
  watching_ = false;
  events_.clear();
  Flush();
  return absl::OkStatus();
}

absl::StatusOr<v1::Outcome> LocalStage::Execute(v1::ExecuteRequest request) {
  ABSL_ASSIGN_OR_RETURN(
      const engine::Command parsed,
      engine::AcceptCommand(request.command(), world_->state(), request.as_player()));
  const engine::Tracing tracing(*world_, request.explain());
  v1::Outcome outcome;
  engine::Render(world_->Execute(parsed, ++last_request_, request.as_player()), world_->pack(),
                 outcome);
  for (const engine::Event& event : world_->events()) {
    const auto* completed = std::get_if<engine::RequestCompleted>(&event.payload);
    if (completed != nullptr && event.request == last_request_)
      engine::Render(completed->completion, world_->pack(), *outcome.mutable_completion());
  }
  while (!world_->CatchUp({})) Flush();
  Flush();
  engine::Render(tracing.trace(), *outcome.mutable_trace());
  return outcome;
}

absl::StatusOr<v1::ExplainAttributeResponse> LocalStage::Explain(
    v1::ExplainAttributeRequest request) {
  return engine::Explain(*world_, request);
}

absl::StatusOr<v1::Value> LocalStage::Evaluate(const std::string& formula) {
  return engine::Query(world_->state(), formula);
}

absl::StatusOr<v1::CanActivateResponse> LocalStage::CanActivate(const v1::Activate& activation) {
  return engine::CanActivate(*world_, activation);
}

absl::StatusOr<v1::Outcome> LocalStage::Transfer(v1::Transfer transfer, const PackSource* pack,
                                                 const std::string& experience) {
  ABSL_RETURN_IF_ERROR(engine::CheckTransfer("transfer", transfer));
  ABSL_ASSIGN_OR_RETURN(std::unique_ptr<engine::World> next,
                        engine::OpenWorld(pack == nullptr ? world_->shared_pack() : pack->pack,
                                          world_->state().counters().seed, experience));
  next->Flush();
  v1::Outcome outcome;
  const engine::OrRefusal<v1::StoredParcel> parcel =
      engine::Depart(*world_, transfer.entity(), ++last_request_);
  engine::Render(engine::Outcome{parcel.failure()}, world_->pack(), outcome);
  Flush();
  if (!parcel.ok()) return outcome;

  const engine::OrRefusal<v1::StoredParcel> fitted =
      engine::Refitted(*parcel, world_->shared_pack(), next->shared_pack(), next->limits());
  engine::MaybeRefusal refusal = fitted.failure();
  v1::StoredLanding landing;
  if (fitted.ok()) {
    *landing.mutable_parcel() = *fitted;
    engine::Address(transfer, *landing.mutable_parcel());
    refusal = engine::Arrive(*next, landing, last_request_);
  }
  if (refusal) {
    for (const std::string& name : engine::NamesIn(*parcel))
      world_->mutable_state().Unreserve(name);
    *landing.mutable_parcel() = *parcel;
    landing.set_returning(true);
    engine::Arrive(*world_, landing, last_request_);
  } else {
    world_ = std::move(next);
  }
  engine::Render(
      engine::Completion{refusal ? engine::Ending::kFailed : engine::Ending::kCompleted, refusal},
      world_->pack(), *outcome.mutable_completion());
  Flush();
  return outcome;
}

absl::Status LocalStage::Upgrade(const PackSource& pack) {
  ABSL_ASSIGN_OR_RETURN(engine::Upgraded upgraded, engine::Upgrade(*world_, pack.pack));
  ABSL_RETURN_IF_ERROR(engine::LossesOf(upgraded));
  world_ = std::move(upgraded.world);
  return absl::OkStatus();
}

absl::Status LocalStage::Watch() {
  watching_ = true;
  return absl::OkStatus();
}

void LocalStage::Flush() {
  if (watching_) {
    for (const engine::Event& event : world_->events())
      engine::Render(event, world_->state(), events_.emplace_back());
  }
  world_->Flush();
}

}  // namespace arbiter::cli
