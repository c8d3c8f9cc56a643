// Serves the filtered watchers of one world from one mirror, which is itself a watcher of the
// world's feed.
//
// Filtering an event needs the state that it happened in. So a second mirror trails the first, and
// the records between them are kept: a cursor in that span is resumed exactly, and any other gets a
// snapshot. The feed outlives its last watcher by the same span, so that a watcher can reconnect.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_FILTERED_FEED_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_FILTERED_FEED_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "services/gateway/core/environment.h"
#include "services/gateway/watch/mirror.h"
#include "services/gateway/watch/viewer.h"
#include "services/gateway/watch/watch.h"

namespace arbiter::gateway {

class FilteredFeed : public std::enable_shared_from_this<FilteredFeed> {
 public:
  FilteredFeed(Environment& env, std::string world);

  // The watch that fills the mirror. Add it to the world's feed, without a cursor.
  const std::shared_ptr<Watch>& source() const { return source_; }
  // Once the world is gone, a new feed is needed.
  bool ended() const { return ended_; }

  void Add(std::weak_ptr<Watch> watch, Viewer viewer, std::string cursor);
  // The periodic check, which tells each watcher the time. Returns whether the feed is still
  // needed.
  bool Check();

 private:
  struct Watcher {
    std::weak_ptr<Watch> watch;
    Viewer viewer;
    std::string cursor;                   // The cursor that the watcher came with.
    std::optional<uint64_t> starts_from;  // The store's sequence number on joining, once known.
    bool started = false;
  };

  struct Kept {
    std::shared_ptr<const internal::FeedRecord> record;
    size_t bytes;
  };

  void OnSnapshot(const internal::OperationResult::VersionedSnapshot& snapshot,
                  v1::Snapshot::Cause cause);
  void OnCommit(std::shared_ptr<const internal::FeedRecord> record);
  void OnEnd(const absl::Status& status);
  void StartThoseWaiting();
  bool Resume(Watcher& watcher);
  void SendSnapshot(Watcher& watcher, v1::Snapshot::Cause cause);
  void Play(Mirror& mirror, const internal::FeedRecord& record,
            const std::vector<Watcher*>& watchers) const;
  void Send(Watcher& watcher, const Mirror& mirror, v1::WatchResponse message,
            std::vector<SharedChunk> events = {}) const;
  void Trim();

  Environment& env_;
  const std::string world_;
  std::shared_ptr<Watch> source_;
  std::optional<Mirror> present_;
  std::optional<Mirror> past_;
  std::deque<Kept> since_;
  size_t kept_bytes_ = 0;
  std::vector<std::shared_ptr<Watcher>> watchers_;
  Micros watched_at_;
  bool ended_ = false;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_FILTERED_FEED_H_
