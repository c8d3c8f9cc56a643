// What Redis holds and what its scripts do, in memory. store_contract_test holds both to one
// behaviour.

#ifndef ARBITER_SERVICES_STORE_MEMORY_MEMORY_DATA_H_
#define ARBITER_SERVICES_STORE_MEMORY_MEMORY_DATA_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arbiter/internal/save.pb.h"
#include "services/store/store.h"

namespace arbiter::store {

class MemoryData {
 public:
  using Hearer = std::function<void(const std::string& world, const std::string& record)>;

  // `clock` gives the time since 1970.
  MemoryData(const Clock& clock, uint32_t partitions, size_t page_size = 256)
      : clock_(clock), page_size_(page_size), partitions_(partitions) {}
  virtual ~MemoryData() = default;

  Micros Now() const { return clock_.Now(); }
  uint32_t partitions() const { return static_cast<uint32_t>(partitions_.size()); }

  // These behave like the Store methods of the same names.
  WorldImage LoadWorld(const std::string& world) const;
  Version ReadVersion(const std::string& world) const;
  virtual bool CommitWorld(Commit commit);
  FeedPage ReadFeed(const std::string& world, uint64_t sequence) const;
  std::vector<std::string> ReadReplayLog(const std::string& world, uint64_t sequence) const;
  std::vector<std::string> ListWorlds(const std::string& after, size_t limit) const;
  std::vector<DueWorld> ListDue(uint32_t partition, Micros until) const;
  std::vector<std::string> ListMoving(uint32_t partition) const;
  void Postpone(const std::string& world, Micros until);
  OutboxSize ReadOutboxSize(uint32_t partition) const;
  virtual void AppendToOutbox(uint32_t partition, const std::string& record);
  OutboxPage DrainOutbox(uint32_t partition, OutboxPosition copied, size_t bytes);
  std::vector<std::string> RenewLeases(const std::string& resolver, Micros lifetime);
  void NoteGateway(Micros lifetime) { gateway_until_ = Now() + lifetime; }
  bool HasGateway() const { return Now() < gateway_until_; }
  Availability& availability(uint32_t partition) { return partitions_[partition].reachable; }
  void PutPack(const std::string& id, const std::string& name, const std::string& record);
  std::optional<std::string> GetPack(const std::string& id) const;
  std::optional<std::string> FindPack(const std::string& id_or_name) const;
  std::vector<Publication> ListPacks(size_t skip, size_t limit) const;
  void PutBan(const std::string& subject, const std::string& record);
  std::vector<BanRecord> ReadBans(Micros time, size_t limit) const;
  void PutPiece(const std::string& name, const std::string& bytes, Micros lifetime);
  std::optional<std::string> GetPiece(const std::string& name) const;

  // `hearer` is told of every commit from now on.
  void Listen(Hearer hearer) { hearers_.push_back(std::move(hearer)); }

  // What has to last: not feeds, outboxes, leases or pieces, nor a pack that nothing refers to. It
  // has the first partition's availability.
  internal::SavedStore Save() const;
  // Fills data that is new.
  void Restore(const internal::SavedStore& saved);
  // Publishes again what `other` has published, other than from a save.
  void AdoptPacks(const MemoryData& other);

 protected:
  using Records = std::map<uint64_t, std::string>;

  struct Stream {
    void Append(const Commit& commit, Commit::Append append, Micros now);
    const Records& At(Micros now) const;

    Records records;
    Micros lapses_at{};
  };

  struct World {
    Version version;
    std::optional<std::string> header;
    Records entities;
    Records deltas;
    std::map<std::string, std::string> running_requests;
    std::map<std::string, std::string> moves;
    Stream feed;
    Stream journal;
    Records replay_log;
    bool deleted = false;
    std::optional<Micros> due;
  };

  struct Outbox {
    struct Record {
      OutboxPosition position;
      std::string bytes;
    };

    std::deque<Record> records;
    OutboxPosition last;
    OutboxPosition trimmed;
    OutboxSize size;
  };
  struct Partition {
    std::map<std::string, World> worlds;
    std::set<std::pair<Micros, std::string>> due;
    std::set<std::string> moving;
    Availability reachable;
    Outbox outbox;
  };

  void Apply(Commit commit, Micros time);
  Partition& partition(uint32_t index) { return partitions_[index]; }
  const Partition& partition(uint32_t index) const { return partitions_[index]; }
  void ForgetLeases();

 private:
  static void SetDue(Partition& partition, const std::string& id, std::optional<Micros> due);
  // Frees the streams and the deleted worlds that have lapsed.
  void Prune();
  bool RefersTo(std::string_view pack_id) const;
  std::vector<std::string> PageAfter(const Records& stream, uint64_t sequence) const;
  // Returns a blank world if there is no such world.
  const World& Find(const std::string& world) const;
  Partition& PartitionOf(const std::string& world) {
    return partitions_[store::PartitionOf(world, partitions())];
  }

  const Clock& clock_;
  const size_t page_size_;
  std::vector<Partition> partitions_;
  std::multimap<Micros, std::string> lapses_;  // When a world may have something to free.
  std::map<std::string, Micros> members_;      // Each member, and when it expires.
  std::vector<std::string> holders_;
  Micros gateway_until_{};
  std::map<std::string, std::string> packs_;
  std::map<std::string, std::string> pack_names_;
  std::set<std::string> restored_names_;  // Those that only a save has published.
  std::deque<Publication> publications_;  // Newest first.
  std::map<std::string, std::pair<std::string, Micros>> pieces_;  // Each with when it expires.
  std::vector<std::pair<std::string, BanRecord>> bans_;  // With their subjects, oldest first.
  std::vector<Hearer> hearers_;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_MEMORY_MEMORY_DATA_H_
