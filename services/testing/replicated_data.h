// MemoryData that keeps each partition's commits, so that it can go back as Redis does after a
// failover.

#ifndef ARBITER_SERVICES_TESTING_REPLICATED_DATA_H_
#define ARBITER_SERVICES_TESTING_REPLICATED_DATA_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "services/store/memory/memory_data.h"

namespace arbiter::test {

class ReplicatedData final : public store::MemoryData {
 public:
  // Its pages are smaller than Redis', so that readers turn them more often.
  ReplicatedData(const Clock& clock, uint32_t count)
      : MemoryData(clock, count, /*page_size=*/8), logs_(count) {}

  bool CommitWorld(store::Commit commit) override;
  void AppendToOutbox(uint32_t index, const std::string& record) override;

  // The partition's commits so far will survive any rollback.
  void Replicate(uint32_t index) { logs_[index].replicated = logs_[index].commits.size(); }
  // Undoes up to `count` of the partition's last commits, and returns them.
  std::vector<store::Commit> RollBack(uint32_t index, size_t count);
  using MemoryData::ForgetLeases;

  // The worlds that have a running request, or any record of a move.
  std::vector<std::string> BusyWorlds() const;
  // How many commits of a kind there have been, less those rolled back.
  size_t CountCommits(store::Commit::Kind kind) const;

 private:
  struct Log {
    std::vector<std::pair<Micros, store::Commit>> commits;
    size_t replicated = 0;
    // How many commits there were once the outbox had each record.
    std::map<store::OutboxPosition, size_t> marks;
  };

  std::vector<Log> logs_;
};

}  // namespace arbiter::test

#endif  // ARBITER_SERVICES_TESTING_REPLICATED_DATA_H_
