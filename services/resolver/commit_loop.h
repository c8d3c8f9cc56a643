// Serves one world: runs a turn (see engine/host) on the queue, commits it, answers, and repeats.
//
// Threading: everything runs on the environment's executor, but for loading a large world and for
// a turn that works on all of one. A worker then has the host to itself.
//
// Invariants:
// - At most one call to the store is in flight. What arrives meanwhile goes into the next turn,
//   which is all the batching there is: nothing ever waits to fill a batch.
// - No result leaves until the store has confirmed the version that it was computed from, by a
//   commit or, if nothing changed, by a read. So a stale cache is never visible, and leases need
//   not be right.
// - No result reports on a request until that version has reached the durability level, even if an
//   earlier attempt or another resolver committed it.
// - After a conflict or a lost reply, the cache and the unconfirmed results are dropped, the world
//   is loaded again, and the same operations are resolved again. If the lost commit had in fact
//   landed, they are in its journal, and are answered as repeats.

#ifndef ARBITER_SERVICES_RESOLVER_COMMIT_LOOP_H_
#define ARBITER_SERVICES_RESOLVER_COMMIT_LOOP_H_

#include <algorithm>
#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "arbiter/internal/resolver.pb.h"
#include "engine/host/host.h"
#include "services/resolver/environment.h"
#include "services/resolver/leases.h"
#include "services/resolver/outbox_room.h"
#include "services/resolver/pack_cache.h"
#include "services/resolver/queued_job.h"
#include "services/runtime/time_slicer.h"

namespace arbiter::resolver {

class CommitLoop : public std::enable_shared_from_this<CommitLoop> {
 public:
  CommitLoop(Environment& env, PackCache& packs, TimeSlicer& turns, const Leases& leases,
             OutboxRoom& outbox, std::string id)
      : env_(env),
        packs_(packs),
        turns_(turns),
        leases_(leases),
        outbox_(outbox),
        id_(std::move(id)),
        used_at_(env.clock.Now()) {}

  void Submit(internal::Job job, Callback<internal::JobResult> done, OnWorking on_working);
  // Runs the timers that are due, and sets an alarm for the next.
  void Wake();
  // Drops the world from memory.
  void Unload();

  // Whether the loop has nothing to do, so that it can be dropped.
  bool idle() const { return !busy_ && queue_.empty(); }
  bool has_alarm() const { return alarm_.has_value(); }
  Micros used_at() const { return used_at_; }
  // The number of entities in memory. An empty world counts as one.
  size_t entities() const { return std::max<size_t>(entity_count(), 1); }
  // How many commands have reached the rules since the last call.
  size_t TakeCommandCount() { return std::exchange(commands_, 0); }
  size_t entity_count() const { return host_ == nullptr ? 0 : host_->entity_count(); }

 private:
  class Parser;
  struct FinishedTurn;

  void Schedule();
  void Step();
  void Load();
  void FailToLoad(const absl::Status& why, Micros started_at);
  void WakeAndLoad(const store::Version& version, Micros started_at);
  void Restore(store::WorldImage image, PackOrError pack, Micros started_at);
  void OnLoaded(std::unique_ptr<engine::Host> host, Micros started_at);
  bool LacksPackFor(const internal::Operation& operation) const;
  void FetchPack(const std::string& pack_id);
  void FetchAvailability();
  void TakeTurn(const std::optional<store::Availability>& availability = std::nullopt);
  bool IsLong(const internal::Operation& operation) const;
  void TakeLongTurn(const internal::Operation& operation);
  void Store(FinishedTurn turn, Micros started_at);
  void Fill(engine::Turn& turn, Parser& parser, Micros started_at);
  void OnChecked(const absl::StatusOr<bool>& confirmed, bool behind);
  bool OutOfPatience() const;
  bool Confirm();
  void Discard();

  void FailQueue(const absl::Status& status);
  void AnswerFinished();
  void BackOff(const absl::Status& why);
  void SetAlarm(Micros due);
  void NoteLongWork();
  void ReportLongWork();

  Environment& env_;
  PackCache& packs_;
  TimeSlicer& turns_;
  const Leases& leases_;
  OutboxRoom& outbox_;
  const std::string id_;

  std::unique_ptr<engine::Host> host_;  // A cache of the store, which can be dropped at any time.
  bool durable_ = false;  // Whether the cached version is known to be at the durability level.
  std::deque<QueuedJob> queue_;
  // For the operation that is at the head of the queue.
  std::optional<std::string> fetched_pack_id_;
  PackOrError fetched_pack_;

  bool busy_ = false;
  bool woken_ = false;
  bool working_ = false;    // Long work is under way.
  bool reporting_ = false;  // A report of it is due.
  int failures_ = 0;        // Consecutive store failures.
  size_t commands_ = 0;
  Micros used_at_;
  Micros waiting_since_{};               // When the queue last made progress.
  std::optional<Micros> alarm_;          // On the store's clock.
  std::optional<Micros> unloadable_at_;  // The last failed load, on the store's clock.
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_COMMIT_LOOP_H_
