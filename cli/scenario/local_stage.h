// Runs the engine directly.

#ifndef ARBITER_CLI_SCENARIO_LOCAL_STAGE_H_
#define ARBITER_CLI_SCENARIO_LOCAL_STAGE_H_

#include <memory>

#include "cli/scenario/stage.h"
#include "engine/world/world.h"

namespace arbiter::cli {

class LocalStage final : public Stage {
 public:
  absl::Status UsePack(const PackSource& source) override;
  absl::Status OpenWorld(uint64_t seed) override;
  void CloseWorld() override { world_ = nullptr; }
  absl::StatusOr<v1::Outcome> Execute(const v1::Command& command) override;
  absl::StatusOr<v1::Value> Evaluate(const std::string& formula) override;

 private:
  std::shared_ptr<const engine::Pack> pack_;
  std::unique_ptr<engine::World> world_;
  engine::RequestId last_request_ = 0;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_LOCAL_STAGE_H_
