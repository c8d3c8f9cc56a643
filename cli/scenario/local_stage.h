// Runs the engine directly.

#ifndef ARBITER_CLI_SCENARIO_LOCAL_STAGE_H_
#define ARBITER_CLI_SCENARIO_LOCAL_STAGE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "cli/scenario/stage.h"
#include "engine/world/world.h"

namespace arbiter::cli {

class LocalStage final : public Stage {
 public:
  absl::Status UsePack(const PackSource& source) override;
  absl::Status OpenWorld(uint64_t seed, const std::string& experience) override;
  void CloseWorld() override { world_ = nullptr; }
  absl::StatusOr<v1::Outcome> Execute(v1::ExecuteRequest request) override;
  absl::StatusOr<v1::ExplainAttributeResponse> Explain(
      v1::ExplainAttributeRequest request) override;
  absl::StatusOr<v1::Value> Evaluate(const std::string& formula) override;
  absl::StatusOr<v1::CanActivateResponse> CanActivate(const v1::Activate& activation) override;
  absl::StatusOr<v1::Outcome> Transfer(v1::Transfer transfer, const PackSource* pack,
                                       const std::string& experience) override;
  absl::Status Upgrade(const PackSource& pack) override;
  absl::Status Watch() override;
  absl::StatusOr<std::vector<v1::Event>> TakeEvents() override {
    return std::exchange(events_, {});
  }

  const engine::World& world() const { return *world_; }

 private:
  void Flush();

  std::shared_ptr<const engine::Pack> pack_;
  std::unique_ptr<engine::World> world_;
  engine::RequestId last_request_ = 0;
  bool watching_ = false;
  std::vector<v1::Event> events_;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_LOCAL_STAGE_H_
