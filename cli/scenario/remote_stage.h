// Runs through a gateway, as an admin. Each case gets a world of its own, which is deleted
// afterwards.

#ifndef ARBITER_CLI_SCENARIO_REMOTE_STAGE_H_
#define ARBITER_CLI_SCENARIO_REMOTE_STAGE_H_

#include <string>

#include "absl/random/random.h"
#include "cli/scenario/stage.h"
#include "clients/cpp/client.h"

namespace arbiter::cli {

class RemoteStage final : public Stage {
 public:
  explicit RemoteStage(const client::Client& client) : client_(client) {}

  absl::Status UsePack(const PackSource& source) override;
  absl::Status OpenWorld(uint64_t seed) override;
  void CloseWorld() override;
  absl::StatusOr<v1::Outcome> Execute(const v1::Command& command) override;
  absl::StatusOr<v1::Value> Evaluate(const std::string& formula) override;

 private:
  absl::StatusOr<v1::Outcome> AwaitCompletion(v1::Outcome outcome) const;

  const client::Client& client_;
  absl::BitGen random_;
  std::string pack_id_;
  std::string world_;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_REMOTE_STAGE_H_
