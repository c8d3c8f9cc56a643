// One process's Store on a MemoryData. A subclass can put faults between the two.

#ifndef ARBITER_SERVICES_STORE_MEMORY_MEMORY_STORE_H_
#define ARBITER_SERVICES_STORE_MEMORY_MEMORY_STORE_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "services/store/memory/memory_data.h"

namespace arbiter::store {

class MemoryStore : public Store {
 public:
  // Nothing may be committed to `data` after this store is destroyed.
  MemoryStore(MemoryData& data, Executor& executor);

  absl::Status status() const override { return absl::OkStatus(); }
  uint32_t partitions() const override { return data_.partitions(); }
  Micros Now() const override { return data_.Now(); }
  StoreRoom Room(const std::string&) const override { return {}; }
  void LoadWorld(const std::string& world, Result<WorldImage> done) override;
  void ReadVersion(const std::string& world, Result<Version> done) override;
  void SecureVersion(const std::string& world, const Version& version, Result<bool> done) override;
  void CommitWorld(Commit commit, Result<bool> done) override;
  void ReadFeed(const std::string& world, uint64_t sequence, Result<FeedPage> done) override;
  void ReadReplayLog(const std::string& world, uint64_t sequence,
                     Result<std::vector<std::string>> done) override;
  void ListWorlds(const std::string& after, size_t limit,
                  Result<std::vector<std::string>> done) override;
  void ListDue(uint32_t partition, Micros until, Result<std::vector<DueWorld>> done) override;
  void ListMoving(uint32_t partition, Result<std::vector<std::string>> done) override;
  void Postpone(const std::string& world, Micros until) override;
  void ReadOutboxSize(uint32_t partition, Result<OutboxSize> done) override;
  void AppendToOutbox(uint32_t partition, const std::string& record,
                      Callback<absl::Status> done) override;
  void DrainOutbox(uint32_t partition, OutboxPosition copied, size_t bytes,
                   Result<OutboxPage> done) override;
  void RenewLeases(const std::string& resolver, Micros lifetime,
                   Result<std::vector<std::string>> done) override;
  void NoteGateway(Micros lifetime) override;
  void HasGateway(Result<bool> done) override;
  void ReadAvailability(uint32_t partition, Result<Availability> done) override;
  void WriteAvailability(uint32_t partition, Micros until,
                         const std::optional<std::vector<Outage>>& outages) override;
  void PutPack(const std::string& id, const std::string& name, const std::string& record,
               Callback<absl::Status> done) override;
  void GetPack(const std::string& id, Result<std::optional<std::string>> done) override;
  void FindPack(const std::string& id_or_name, Result<std::optional<std::string>> done) override;
  void ListPacks(size_t skip, size_t limit, Result<std::vector<Publication>> done) override;
  void PutBan(const std::string& subject, const std::string& record,
              Callback<absl::Status> done) override;
  void ReadBans(Micros time, size_t limit, Result<std::vector<BanRecord>> done) override;
  void PutPiece(const std::string& name, const std::string& bytes, Micros lifetime,
                Callback<absl::Status> done) override;
  void GetPiece(const std::string& name, Result<std::optional<std::string>> done) override;
  void Subscribe(const std::string& world, Subscriber subscriber) override;
  void Unsubscribe(const std::string& world) override { subscribers_.erase(world); }

 protected:
  // Runs `call` where the data is, and then `reply` on the executor. If `reply` gets an error,
  // `call` may run before it, after it, or never.
  virtual void Exchange(Task call, Callback<absl::Status> reply);
  // Runs `message` on the executor, any number of times.
  virtual void Push(std::function<void()> message) { executor_.Post(std::move(message)); }
  // Brings the partition's writes so far to the durability level.
  virtual absl::Status Secure(uint32_t /*partition*/) { return absl::OkStatus(); }

 private:
  template <typename T, typename Work>
  void Call(Result<T> done, Work work);
  absl::StatusOr<bool> SecureIf(bool wrote, const std::string& world);

  MemoryData& data_;
  Executor& executor_;
  std::map<std::string, Subscriber> subscribers_;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_MEMORY_MEMORY_STORE_H_
