// Where worlds, packs and leases live. The store keeps records as bytes and knows nothing of rules.
//
// Every method is called on one executor, and every callback runs there later, never at once. Any
// call can fail with UNAVAILABLE, and a commit that does may or may not have been made. An error
// has a retry hint if an immediate retry is pointless.

#ifndef ARBITER_SERVICES_STORE_STORE_H_
#define ARBITER_SERVICES_STORE_STORE_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/host/records.h"
#include "services/runtime/executor.h"

namespace arbiter::store {

using engine::Commit;
using engine::StoreRoom;
using engine::Version;
using engine::WorldImage;

struct FeedPage {
  Version head;
  bool exists = true;                // Whether the world exists at `head`.
  std::vector<std::string> records;  // The records may go past `head`.
};

struct DueWorld {
  std::string world;
  Micros due{};
};

// A time in which no caller could reach a partition's worlds.
struct Outage {
  Micros from{};
  Micros to{};

  bool operator==(const Outage&) const = default;
};

// When a partition's worlds could be reached: at all times up to `until`, but for the outages.
struct Availability {
  Micros until{};
  std::vector<Outage> outages;  // Oldest first.
};

struct Publication {
  std::string pack_id;
  std::string name;
  bool current = false;
  Micros time{};
};

// The last record that was put for a subject.
struct BanRecord {
  std::string record;
  Micros time{};  // Later than that of every record before it.
  bool operator==(const BanRecord&) const = default;
};

// A record's place in its outbox. Places rise with the store's clock, so one is not used again
// after the store has gone back.
struct OutboxPosition {
  int64_t milliseconds = 0;
  int64_t sequence = 0;
  auto operator<=>(const OutboxPosition&) const = default;
};

// The bytes that have ever gone into an outbox, and out of it.
struct OutboxSize {
  uint64_t appended = 0;
  uint64_t trimmed = 0;
  uint64_t bytes() const { return appended - trimmed; }
};

struct OutboxPage {
  std::string outbox;      // Tells it from every other, even of another deployment.
  OutboxPosition trimmed;  // The last record that has been dropped.
  std::vector<std::pair<OutboxPosition, std::string>> records;
};

// Receives a world's commits quickly, but can miss any of them.
struct Subscriber {
  std::function<void(std::string_view feed_record)> on_record;
  // The subscription has begun, or begun again after a gap.
  std::function<void()> on_subscribed;
};

// `partitions` must not be 0.
uint32_t PartitionOf(std::string_view world, uint32_t partitions);

class Store {
 public:
  template <typename T>
  using Result = Callback<absl::StatusOr<T>>;

  virtual ~Store() = default;

  // Whether calls can be expected to work. partitions() and Now() are valid once this has been OK.
  virtual absl::Status status() const = 0;
  virtual uint32_t partitions() const = 0;
  // The store's time since 1970, which is the real time of every world.
  virtual Micros Now() const = 0;

  // As last heard. An ordinary commit is never refused for lack of room, since its world would have
  // to be loaded again. So while the store is full, make only those that free room.
  virtual StoreRoom Room(const std::string& world) const = 0;

  virtual void LoadWorld(const std::string& world, Result<WorldImage> done) = 0;
  virtual void ReadVersion(const std::string& world, Result<Version> done) = 0;
  // Gives false if the world is not at `version`. Otherwise that commit, whoever made it, has now
  // reached the durability level.
  virtual void SecureVersion(const std::string& world, const Version& version,
                             Result<bool> done) = 0;
  // All or nothing. Gives false, changing nothing, if the world is not at `commit.expected`, and
  // true once it has reached the durability level. Only a large, whole commit can be refused for
  // lack of room.
  virtual void CommitWorld(Commit commit, Result<bool> done) = 0;
  // Reads a page of the feed records after `sequence`, oldest first.
  virtual void ReadFeed(const std::string& world, uint64_t sequence, Result<FeedPage> done) = 0;
  // Like ReadFeed, for the replay log of a recorded world.
  virtual void ReadReplayLog(const std::string& world, uint64_t sequence,
                             Result<std::vector<std::string>> done) = 0;
  virtual void ListWorlds(const std::string& after, size_t limit,
                          Result<std::vector<std::string>> done) = 0;

  // Some of a partition's worlds that are due by `until`, soonest first.
  virtual void ListDue(uint32_t partition, Micros until, Result<std::vector<DueWorld>> done) = 0;
  // A partition's worlds that have moves to settle.
  virtual void ListMoving(uint32_t partition, Result<std::vector<std::string>> done) = 0;
  // Delays a world's entry in the index of due timers.
  virtual void Postpone(const std::string& world, Micros until) = 0;

  // Each partition has an outbox, which commits append to.
  virtual void ReadOutboxSize(uint32_t partition, Result<OutboxSize> done) = 0;
  virtual void AppendToOutbox(uint32_t partition, const std::string& record,
                              Callback<absl::Status> done) = 0;
  // Drops the records up to `copied`, and reads the next, stopping once it has `bytes`. What it
  // gives has reached the durability level, so no failover can take it back.
  virtual void DrainOutbox(uint32_t partition, OutboxPosition copied, size_t bytes,
                           Result<OutboxPage> done) = 0;

  // Keeps `resolver` a member for `lifetime`, and rebalances the leases. A lifetime of 0 ends the
  // membership. Gives each partition's holder, or "" for none.
  virtual void RenewLeases(const std::string& resolver, Micros lifetime,
                           Result<std::vector<std::string>> done) = 0;

  // Records that a gateway is serving. The record expires after `lifetime`.
  virtual void NoteGateway(Micros lifetime) = 0;
  virtual void HasGateway(Result<bool> done) = 0;
  virtual void ReadAvailability(uint32_t partition, Result<Availability> done) = 0;
  // Without `outages`, the stored outages are kept.
  virtual void WriteAvailability(uint32_t partition, Micros until,
                                 const std::optional<std::vector<Outage>>& outages) = 0;

  // `name` may be empty.
  virtual void PutPack(const std::string& id, const std::string& name, const std::string& record,
                       Callback<absl::Status> done) = 0;
  virtual void GetPack(const std::string& id, Result<std::optional<std::string>> done) = 0;
  // The ID of the pack that has this ID or name.
  virtual void FindPack(const std::string& id_or_name, Result<std::optional<std::string>> done) = 0;

  // Newest first.
  virtual void ListPacks(size_t skip, size_t limit, Result<std::vector<Publication>> done) = 0;

  // Replaces the record of `subject`. No two subjects may have equal records.
  virtual void PutBan(const std::string& subject, const std::string& record,
                      Callback<absl::Status> done) = 0;
  // Up to `limit` of those that were put after `time`, oldest first.
  virtual void ReadBans(Micros time, size_t limit, Result<std::vector<BanRecord>> done) = 0;

  // Short-lived records, such as the pieces of an export. Each is dropped after `lifetime`.
  virtual void PutPiece(const std::string& name, const std::string& bytes, Micros lifetime,
                        Callback<absl::Status> done) = 0;
  virtual void GetPiece(const std::string& name, Result<std::optional<std::string>> done) = 0;

  // A world has at most one subscriber.
  virtual void Subscribe(const std::string& world, Subscriber subscriber) = 0;
  virtual void Unsubscribe(const std::string& world) = 0;
};

// Reads the size of every outbox.
void ReadOutboxSizes(Store& store, Callback<std::vector<absl::StatusOr<OutboxSize>>> done);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_STORE_H_
