// Serves the filtered watchers of one world from one mirror, which is itself a watcher of the
// world's feed. The feed outlives its last watcher by the resume window, so that it can reconnect.
//
// A large mirror is built on a worker, and watchers join in slices, so neither holds up the loop.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_FILTERED_FEED_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_FILTERED_FEED_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "services/gateway/core/environment.h"
#include "services/gateway/watch/audience.h"
#include "services/gateway/watch/watch.h"
#include "services/runtime/time_slicer.h"

namespace arbiter::gateway {

class FilteredFeed : public std::enable_shared_from_this<FilteredFeed> {
 public:
  FilteredFeed(Environment& env, TimeSlicer& slicer, SendPace& pace, std::string world);

  // The watch that fills the mirror. Add it to the world's feed, without a cursor.
  const std::shared_ptr<Watch>& source() const { return source_; }
  // Once the world is gone, a new feed is needed.
  bool ended() const { return ended_; }

  void Add(std::weak_ptr<Watch> watch, Filter filter, std::string cursor);
  // The periodic check. Returns whether the feed is still needed.
  bool Check();

 private:
  struct Waiting {
    Joiner joiner;
    std::optional<uint64_t> starts_from;  // The store's sequence number on joining, once known.
    bool is_posted = false;
  };

  void OnSnapshot(std::shared_ptr<const VersionedSnapshot> snapshot, v1::Snapshot::Cause cause);
  void OnMirror(absl::StatusOr<std::unique_ptr<Mirror>> mirror);
  void OnCommit(std::shared_ptr<const internal::FeedRecord> record);
  void OnEnd(const absl::Status& status);
  void Requeue(std::optional<v1::Snapshot::Cause> cause);
  void DismissAudience(std::optional<v1::Snapshot::Cause> cause);
  bool CanStart(const Waiting& waiting) const;
  void ReadStart(const std::shared_ptr<Waiting>& waiting);
  void StartSoon(const std::shared_ptr<Waiting>& waiting);

  Environment& env_;
  TimeSlicer& slicer_;
  SendPace& pace_;
  const std::string world_;
  std::shared_ptr<Watch> source_;
  std::shared_ptr<Audience> audience_;  // Null until there is a mirror.
  uint64_t snapshots_ = 0;
  std::vector<std::shared_ptr<const internal::FeedRecord>>
      early_;  // Those that came before the mirror.
  std::vector<std::shared_ptr<Waiting>> waiting_;
  Micros watched_at_;
  bool ended_ = false;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_FILTERED_FEED_H_
