#include "services/testing/replicated_data.h"

#include "absl/algorithm/container.h"

namespace arbiter::test {

bool ReplicatedData::CommitWorld(store::Commit commit) {
  if (ReadVersion(commit.world) != commit.expected) return false;
  logs_[store::PartitionOf(commit.world, partitions())].commits.emplace_back(Now(), commit);
  return MemoryData::CommitWorld(std::move(commit));
}

void ReplicatedData::AppendToOutbox(uint32_t index, const std::string& record) {
  MemoryData::AppendToOutbox(index, record);
  logs_[index].marks[partition(index).outbox.last] = logs_[index].commits.size();
}

std::vector<store::Commit> ReplicatedData::RollBack(uint32_t index, size_t count) {
  auto& [commits, replicated, marks] = logs_[index];
  std::vector<store::Commit> lost;
  for (; lost.size() < count && commits.size() > replicated; commits.pop_back())
    lost.push_back(std::move(commits.back().second));
  if (lost.empty()) return lost;
  Partition& rolled = partition(index);
  for (Outbox& outbox = rolled.outbox;
       !outbox.records.empty() && marks[outbox.records.back().position] > commits.size();
       outbox.records.pop_back())
    outbox.size.appended -= outbox.records.back().bytes.size();
  rolled = {.reachable = std::move(rolled.reachable), .outbox = std::move(rolled.outbox)};
  for (const auto& [time, commit] : commits) Apply(commit, time);
  return lost;
}

std::vector<std::string> ReplicatedData::BusyWorlds() const {
  std::vector<std::string> ids;
  for (uint32_t index = 0; index < partitions(); ++index) {
    for (const auto& [id, world] : partition(index).worlds) {
      if (!world.running_requests.empty() || !world.moves.empty()) ids.push_back(id);
    }
  }
  return ids;
}

size_t ReplicatedData::CountCommits(store::Commit::Kind kind) const {
  size_t count = 0;
  for (const Log& log : logs_)
    count +=
        absl::c_count_if(log.commits, [&](const auto& each) { return each.second.kind == kind; });
  return count;
}

}  // namespace arbiter::test
