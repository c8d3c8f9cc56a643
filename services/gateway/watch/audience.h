// The filtered watchers of one mirror: what each is sent, and when.
//
// A watcher that leaves is served a little longer, into its recent updates. A new watch with the
// same filter can then resume from its cursor, by being sent those. Otherwise it gets a snapshot.
//
// A cursor is the version, the filter's suffix, and `+` if the watcher is owed some positions.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_AUDIENCE_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_AUDIENCE_H_

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "services/gateway/core/environment.h"
#include "services/gateway/watch/recent_updates.h"
#include "services/gateway/watch/send_pace.h"
#include "services/gateway/watch/viewer.h"
#include "services/gateway/watch/viewer_index.h"
#include "services/gateway/watch/watch.h"
#include "services/runtime/time_slicer.h"

namespace arbiter::gateway {

// A watcher that has yet to be given a mirror's state.
struct Joiner {
  std::weak_ptr<Watch> watch;
  Filter filter;
  std::string cursor;                        // The last that it has, if any.
  std::optional<v1::Snapshot::Cause> cause;  // If set, it needs a snapshot.
};

class Audience : public std::enable_shared_from_this<Audience> {
 public:
  Audience(Environment& env, TimeSlicer& slicer, SendPace& pace, std::string world,
           std::unique_ptr<Mirror> mirror);

  const Mirror& mirror() const { return *mirror_; }
  bool has_watchers() const;

  // Whether the commit is an upgrade that would have too many entities sent again at once.
  bool NeedsSnapshotsFor(const internal::FeedRecord& record) const;

  void Add(Joiner joiner);
  void OnCommit(const internal::FeedRecord& record);
  // Gives up its watchers, in the order that they came. They have no cursors.
  std::vector<Joiner> Dismiss();
  // Has a large mirror freed on the worker. Nothing else may be called afterwards.
  void Retire();

 private:
  struct Watcher : Viewer {
    using Viewer::Viewer;

    std::weak_ptr<Watch> watch;
    RecentUpdates recent;
    uint64_t delivered = 0;  // The last commit that its watch was there for.
    Micros delivered_at{};
    Micros positions_due_at{};
    bool has_position_timer = false;
    size_t entity_bytes = 400;  // The size of an entity in its snapshot, or a guess.
    uint64_t first_held = 0;    // The oldest commit whose events have not been sent, or 0.
    bool is_behind = false;     // As last seen.
    // These two are of the commit under way.
    bool is_touched = false;
    bool is_urgent = false;
  };

  // Every viewer in the index is a watcher.
  static Watcher& WatcherOf(Viewer& viewer) { return static_cast<Watcher&>(viewer); }

  bool Resume(Watcher& watcher, std::string_view cursor);
  void SendSnapshot(Watcher& watcher, v1::Snapshot::Cause cause);
  void DropEarlierWatchersOf(const Watcher& newest);
  void Touch(Watcher& watcher);
  void SendOrHold(bool sends_all);
  void SendHeld();
  void PayIfDue(Watcher& watcher);
  void Send(Watcher& watcher, const SharedChunk& head, bool even_if_empty = false);
  std::string CursorOf(const Watcher& watcher) const;
  SharedChunk HeadNow() const;
  // Runs `step` after `delay`, if the watcher is still here.
  void Later(const Watcher& watcher, Micros delay, void (Audience::*step)(Watcher&));
  void OnHeartbeat(Watcher& watcher);
  void OnPositionTimer(Watcher& watcher);

  Environment& env_;
  TimeSlicer& slicer_;
  SendPace& pace_;
  const std::string world_;
  std::unique_ptr<Mirror> mirror_;
  std::string version_;  // As text.
  // The versions of the resume window, each with when it was replaced, and then the present one.
  std::deque<std::pair<store::Version, Micros>> versions_;
  NewestPositions newest_{*mirror_};
  ViewerIndex index_;
  std::map<uint64_t, Watcher> watchers_;  // By serial.
  uint64_t last_serial_ = 0;
  std::vector<Watcher*> touched_;
  std::vector<uint64_t> held_;  // The serials of watchers that may have events waiting.
  Micros gap_{};
  Micros next_send_at_{};
  bool has_send_timer_ = false;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_AUDIENCE_H_
