// Sends batches of commands on one stream for a time, and tallies the replies.

#ifndef ARBITER_CLI_LOAD_DRIVER_H_
#define ARBITER_CLI_LOAD_DRIVER_H_

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "cli/load/latencies.h"
#include "clients/cpp/client.h"

namespace arbiter::cli {

struct Tally {
  uint64_t accepted = 0;
  std::map<std::string, uint64_t> refused;  // By reason.
  std::map<std::string, uint64_t> failed;   // By error.
  Latencies latencies;                      // Of batches.
  Latencies::Seconds time{};
};

struct LoadPlan {
  // Makes the batch with this number. The message is as the last call left it, so it can be reused.
  std::function<void(uint64_t number, v1::ExecuteBatchesRequest&)> fill;
  // The run stops at whichever of these limits comes first.
  Latencies::Seconds time{};
  uint64_t most_batches = std::numeric_limits<uint64_t>::max();

  // Batches a second. Each batch is timed from when it was due, so that a stall counts against
  // every batch that it delayed. With no rate, each reply triggers another batch.
  double rate = 0;
  uint64_t window = 1;  // With no rate: how many are in flight.

  // Runs about once a second.
  std::function<void(const Tally&)> on_progress;
};

// Returns once every batch has been answered. It fails if the stream does.
absl::StatusOr<Tally> Drive(const client::Client& client, const LoadPlan& plan);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LOAD_DRIVER_H_
