#include "tests/simulation/faulty_store.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <utility>

#include "absl/status/status.h"
#include "protocol/errors.h"

namespace arbiter::test {

FaultyStore::FaultyStore(ReplicatedData& data, SimulatedProcess& process, Network& network,
                         bool replicating)
    : MemoryStore(data, process),
      data_(data),
      process_(process),
      network_(network),
      replicating_(replicating),
      time_offset_(data.Now() - process.Now()) {
  process.Every(std::chrono::milliseconds(500),
                [this] { time_offset_ = data_.Now() - process_.Now(); });
}

absl::Status FaultyStore::status() const {
  return process_.Now() < back_at_ ? absl::UnavailableError("cut off from the store")
                                   : absl::OkStatus();
}

// A call is on its way once it has been made, whatever then becomes of the process.
void FaultyStore::Exchange(Task call, Callback<absl::Status> reply) {
  if (!status().ok()) {
    Reply(Micros(0), std::move(reply), status());
  } else if (network_.Chance(network_.weather.store_failure)) {
    if (network_.Chance(0.7)) network_.timeline.After(network_.Delay(), std::move(call));
    Reply(network_.Delay(), std::move(reply), absl::UnavailableError("the connection broke"));
  } else {
    network_.timeline.After(network_.Delay(),
                            [this, call = std::move(call), reply = std::move(reply)]() mutable {
                              std::move(call)();
                              Reply(network_.Delay(), std::move(reply), status());
                            });
  }
}

void FaultyStore::Reply(Micros delay, Callback<absl::Status> reply, absl::Status status) {
  process_.After(delay, [reply = std::move(reply), status = std::move(status)]() mutable {
    std::move(reply)(status);
  });
}

void FaultyStore::Push(std::function<void()> message) {
  if (process_.alive() && status().ok()) network_.Send(process_, message);
}

absl::Status FaultyStore::Secure(uint32_t partition) {
  if (!replicating_) return absl::OkStatus();
  if (network_.Chance(network_.weather.missed_durability))
    return WithRetryHint(absl::UnavailableError("no replica confirmed it"),
                         std::chrono::milliseconds(500));
  data_.Replicate(partition);
  return absl::OkStatus();
}

}  // namespace arbiter::test
