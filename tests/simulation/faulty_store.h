// A process's way to the store, across a network that loses calls and replies.

#ifndef ARBITER_TESTS_SIMULATION_FAULTY_STORE_H_
#define ARBITER_TESTS_SIMULATION_FAULTY_STORE_H_

#include <cstdint>
#include <functional>

#include "absl/status/status.h"
#include "services/store/memory/memory_store.h"
#include "services/testing/replicated_data.h"
#include "tests/simulation/network.h"

namespace arbiter::test {

class FaultyStore final : public store::MemoryStore {
 public:
  // `replicating` is whether the durability level is that of the replicas.
  FaultyStore(ReplicatedData& data, SimulatedProcess& process, Network& network, bool replicating);

  absl::Status status() const override;
  // It learns of a jump of the store's clock some time later.
  Micros Now() const override { return process_.Now() + time_offset_; }

  void CutOff(Micros time) { back_at_ = process_.Now() + time; }

 private:
  void Exchange(Task call, Callback<absl::Status> reply) override;
  void Push(std::function<void()> message) override;
  absl::Status Secure(uint32_t partition) override;
  void Reply(Micros delay, Callback<absl::Status> reply, absl::Status status);

  ReplicatedData& data_;
  SimulatedProcess& process_;
  Network& network_;
  const bool replicating_;
  Micros time_offset_;
  Micros back_at_{};
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_SIMULATION_FAULTY_STORE_H_
