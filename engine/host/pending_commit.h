// The commit that a turn is building. Whatever changes the world must record that here.

#ifndef ARBITER_ENGINE_HOST_PENDING_COMMIT_H_
#define ARBITER_ENGINE_HOST_PENDING_COMMIT_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/functional/function_ref.h"
#include "arbiter/internal/resolver.pb.h"
#include "arbiter/internal/resolver.writer.h"
#include "engine/host/live_world.h"
#include "engine/host/pending_entries.h"
#include "engine/host/turn_result.h"
#include "engine/transit/parcel.h"

namespace arbiter::engine {

class PendingCommit {
 public:
  struct Ran {
    std::string_view outcome;  // Encoded. It lasts until the next command.
    size_t id_at;              // Where in that the request's ID starts. It comes last.
    bool accepted;
  };

  PendingCommit(LiveWorld& world, Micros now, StoreRoom room = {});

  const HostOptions& options() const { return world_.options; }
  const std::string& id() const { return world_.id; }
  LiveWorld& world() const { return world_; }
  // The turn's time, by the store's clock.
  Micros now() const { return now_; }
  size_t bytes() const { return events_.size() + feed_.size() + other_bytes_ + entries_.bytes(); }
  const StoreRoom& room() const { return room_; }
  PendingEntries& entries() { return entries_; }
  // The world's version once this commit is made, if nothing more changes.
  Version version();
  // Whether this commit creates, deletes or upgrades the world, or drops its replay log. If so, no
  // operation may follow.
  bool closed() const { return closed_; }

  // Records a command, which `run` gives to the engine. `where` is the outcome's `world`.
  Ran Run(const internal::Operation& operation, absl::FunctionRef<Outcome()> run,
          std::string_view where = "");
  // Journals a request that has no completion event, so that a repeat of it is known. Returns its
  // entry in the replay log.
  internal::StoredChange& JournalAsDone(RequestId id);
  // An entry in the replay log, for something more that a running request has done.
  internal::StoredChange& AddChange(RequestId id);
  // Forces a commit, even if it has no request in it.
  void NoteChange() { changed_ = true; }
  // Moves the engine's new events into the commit.
  void TakeEvents();
  void AddEvent(const v1::Event& event);

  // Records that the world is in use, which keeps its timers running and postpones its expiry.
  void KeepAwake();

  // 128 bits that nobody can guess, for a request's ID or the secret key of rolls.
  absl::uint128 Random128() const;
  // For converting a parcel that comes to this world. If the world has a seed, the rolls follow
  // that.
  ParcelSecrets SecretsForParcel() const;
  uint64_t Random64() const;
  // Gives the world a secret key, unless it has one or its creator chose its seed. Call it before
  // any roll of this commit.
  void SecureRolls();

  // Keeps the rules from sending mail in this commit, if the world has too much on its way.
  void LimitMail();
  // Begins the move of mail.
  void Post(internal::StoredShipment shipment);
  EventTally& tally() { return result_.events; }
  void PutMove(const internal::StoredMove& move);
  void EraseMove(const std::string& id);

  // The caller need not set the format, counters or pack of `header`.
  void Create(std::unique_ptr<World> engine, internal::StoredWorld header);
  void Adopt(const internal::StoredRequest& running);
  // `events` lead from the old engine's state to the new one's.
  void ChangePack(std::unique_ptr<World> engine, const std::vector<v1::Event>& events);
  // `request` is 0 for an expiry. The world need not be loaded.
  void Delete(RequestId request);

  // The world's replay log ends with this commit, and begins again with the next.
  void DropReplayLog() { changed_ = closed_ = commit_.drops_replay_log = true; }

  void Warn(Warning warning) { result_.warnings.push_back(std::move(warning)); }

  // Completes the commit. The in-memory world then matches what the store will hold after it.
  TurnResult Finish();

 private:
  struct Executing {
    RequestId id = 0;
    std::optional<Completion> completion;
  };

  void NoteCompletion(RequestId id, const v1::Completion& completion);
  void NoteRunning(internal::StoredRequest request);
  void TellFeed(const internal::Operation& operation, std::string_view outcome);
  void SaveEntities();
  void FinishFeed();
  void FinishJournal();
  void FinishReplayLog();

  LiveWorld& world_;
  const Micros now_;
  const StoreRoom room_;
  PendingEntries entries_;
  Commit commit_;
  Encoding events_;                // The field FeedRecord.events.
  Encoding feed_;                  // The other fields of the feed record.
  internal::ReplayRecord replay_;  // It is dropped unless the world is recorded.
  TurnResult result_;
  Encoding scratch_;
  size_t other_bytes_ = 0;
  uint64_t posted_ = 0;
  bool changed_ = false;
  bool closed_ = false;
  bool commanded_ = false;
  bool saves_all_ = false;
  Executing executing_;
  // An empty value deletes the stored record.
  absl::btree_map<std::string, std::string> running_changes_;
  absl::btree_map<std::string, std::string> move_changes_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_PENDING_COMMIT_H_
