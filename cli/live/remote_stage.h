// Runs through a gateway, as an admin. Each case gets a world of its own, which is deleted
// afterwards.

#ifndef ARBITER_CLI_LIVE_REMOTE_STAGE_H_
#define ARBITER_CLI_LIVE_REMOTE_STAGE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/random/random.h"
#include "cli/scenario/stage.h"
#include "clients/cpp/client.h"

namespace arbiter::cli {

class RemoteStage final : public Stage {
 public:
  explicit RemoteStage(const client::Client& client) : client_(client) {}

  absl::Status UsePack(const PackSource& source) override;
  absl::Status OpenWorld(uint64_t seed, const std::string& experience) override;
  void CloseWorld() override { Delete(world_); }
  absl::StatusOr<v1::Outcome> Execute(v1::ExecuteRequest request) override;
  absl::StatusOr<v1::ExplainAttributeResponse> Explain(
      v1::ExplainAttributeRequest request) override;
  absl::StatusOr<v1::Value> Evaluate(const std::string& formula) override;
  absl::StatusOr<v1::CanActivateResponse> CanActivate(const v1::Activate& activation) override;
  absl::StatusOr<v1::GetTooltipsResponse> Tooltips(v1::GetTooltipsRequest request) override;
  absl::StatusOr<v1::Outcome> Transfer(v1::Transfer transfer, const PackSource* pack,
                                       const std::string& experience) override;
  absl::Status Upgrade(const PackSource& pack) override;
  absl::Status DeliverMail() override;
  absl::Status Watch() override;
  absl::StatusOr<std::vector<v1::Event>> TakeEvents() override;

 private:
  struct World {
    std::string id;
    std::string pack_id;
    std::string cursor;  // Set if the world is being watched.
  };

  absl::StatusOr<World> Create(const std::string& pack_id, const std::string& experience);
  void Delete(const World& world) const;
  absl::StatusOr<v1::Outcome> AwaitCompletion(v1::Outcome outcome) const;
  // Watches the world from the cursor, until `is_last` and a new cursor have both come.
  absl::Status ReadUntil(World& world, absl::FunctionRef<bool(v1::WatchResponse&)> is_last) const;

  const client::Client& client_;
  absl::BitGen random_;
  std::string pack_id_;
  uint64_t seed_ = 0;
  World world_;
  std::vector<v1::Event> carried_;  // Events from a world that the case has left.
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LIVE_REMOTE_STAGE_H_
