// What `arbiter load` plays: worlds of its own, in each of which every entity keeps using one
// ability on the next.

#ifndef ARBITER_CLI_LOAD_SKIRMISH_H_
#define ARBITER_CLI_LOAD_SKIRMISH_H_

#include <chrono>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "clients/cpp/client.h"

namespace arbiter::cli {

struct SkirmishOptions {
  std::string pack;
  std::string archetype;
  std::string ability;
  uint32_t worlds = 16;
  uint32_t entities = 32;
  uint32_t rate = 0;  // Commands a second. 0 is as many as the gateway accepts.
  std::chrono::milliseconds time = std::chrono::seconds(10);
  // If it is not 0, the clocks are manual, and each batch starts by advancing its world this far.
  std::chrono::microseconds advance{};
  bool json = false;
};

// Prints its progress and its results. Returns whether every command got an outcome.
absl::StatusOr<bool> PlaySkirmish(const client::Client& client, const SkirmishOptions& options);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LOAD_SKIRMISH_H_
