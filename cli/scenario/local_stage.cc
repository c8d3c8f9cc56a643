#include "cli/scenario/local_stage.h"

#include "absl/status/status_macros.h"
#include "engine/wire/parse_command.h"
#include "engine/wire/query.h"
#include "engine/wire/render.h"

namespace arbiter::cli {

absl::Status LocalStage::UsePack(const PackSource& source) {
  pack_ = source.pack;
  return absl::OkStatus();
}

absl::Status LocalStage::OpenWorld(uint64_t seed) {
  world_ = std::make_unique<engine::World>(pack_, engine::Counters{.seed = seed});
  return absl::OkStatus();
}

absl::StatusOr<v1::Outcome> LocalStage::Execute(const v1::Command& command) {
  ABSL_ASSIGN_OR_RETURN(const engine::Command parsed, engine::ParseCommand(command, *pack_));
  const engine::MaybeRefusal refusal = world_->Execute(parsed, ++last_request_);
  while (!world_->CatchUp(world_->state().now())) world_->Flush();
  world_->Flush();
  v1::Outcome outcome;
  outcome.set_accepted(!refusal);
  if (refusal) engine::Render(*refusal, *pack_, *outcome.mutable_refusal());
  return outcome;
}

absl::StatusOr<v1::Value> LocalStage::Evaluate(const std::string& formula) {
  return engine::Query(world_->state(), formula);
}

}  // namespace arbiter::cli
