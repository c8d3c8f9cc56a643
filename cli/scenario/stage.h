// Where a scenario's cases run: in this process, or behind a gateway.

#ifndef ARBITER_CLI_SCENARIO_STAGE_H_
#define ARBITER_CLI_SCENARIO_STAGE_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "arbiter/v1/command.pb.h"
#include "arbiter/v1/outcome.pb.h"
#include "arbiter/v1/state.pb.h"
#include "cli/files/pack_source.h"

namespace arbiter::cli {

class Stage {
 public:
  virtual ~Stage() = default;

  // The pack for the worlds that follow.
  virtual absl::Status UsePack(const PackSource& source) = 0;

  // An empty world, on a manual clock at 0.
  virtual absl::Status OpenWorld(uint64_t seed) = 0;
  virtual void CloseWorld() = 0;

  // For `advance`, it returns once the time has been reached.
  virtual absl::StatusOr<v1::Outcome> Execute(const v1::Command& command) = 0;
  virtual absl::StatusOr<v1::Value> Evaluate(const std::string& formula) = 0;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_STAGE_H_
