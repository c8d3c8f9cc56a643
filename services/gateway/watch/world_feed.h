// Gives each watcher of one world every commit, once and in order, or tells it why not.
//
// Threading: everything runs on the gateway's executor.
//
// Invariants:
// - A watcher is given a record only if the record's `previous` is exactly its cursor, token
//   included. So it sees no gap and no repeat, whatever order records come in, and from wherever.
// - The stored feed is the source of truth, and pub/sub only the fast path. A watcher is in doubt
//   when a record does not follow from its cursor, after subscribing, and at each periodic check of
//   a world that has gone quiet, since a dropped last message leaves no gap to see. The feed
//   resyncs a watcher in doubt by reading the stored feed.
// - If the stored feed does not continue from its cursor, or has an upgrade that events do not
//   describe, the watcher gets a snapshot, with the cause.
// - One read or snapshot is in flight at a time, and it serves every watcher that needs the same.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_WORLD_FEED_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_WORLD_FEED_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "services/gateway/core/environment.h"
#include "services/gateway/routing/router.h"
#include "services/gateway/watch/watch.h"
#include "services/store/store.h"

namespace arbiter::gateway {

class WorldFeed : public std::enable_shared_from_this<WorldFeed> {
 public:
  WorldFeed(Environment& env, Router& router, TimeSlicer& slicer, std::string world)
      : env_(env), router_(router), slicer_(slicer), world_(std::move(world)) {}

  // Without a cursor, the watcher starts from a snapshot.
  void Add(std::weak_ptr<Watch> watch, std::optional<store::Version> cursor);

  void OnRecord(std::string_view bytes);
  void DoubtAll();
  // The periodic check. Returns whether anyone still watches.
  bool Check();

 private:
  struct Watcher {
    std::weak_ptr<Watch> watch;
    std::optional<store::Version> cursor;  // Unset while the watcher needs a snapshot.
    v1::Snapshot::Cause cause = v1::Snapshot::CAUSE_START;
    bool needs_resync = true;
    // Whether the read or snapshot in flight is for this watcher. A watcher that joined later may
    // know of later commits, so it waits.
    bool served = false;
  };

  // Offers a record to the watchers. Returns the commit's time on the store's clock.
  std::optional<Micros> Offer(std::string_view bytes);
  void Resync();
  void OnPage(const store::Version& from, const store::FeedPage& page);
  void OnSnapshot(absl::StatusOr<internal::OperationResult> result);

  Environment& env_;
  Router& router_;
  TimeSlicer& slicer_;
  const std::string world_;
  std::vector<Watcher> watchers_;
  bool resyncing_ = false;
  bool keeping_awake_ = false;
  // Since the last check: whether the last record followed from every cursor, and whether such a
  // record had a command.
  bool heard_ = false;
  bool commanded_ = false;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_WORLD_FEED_H_
