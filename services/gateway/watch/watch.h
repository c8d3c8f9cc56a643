// One Watch call, as the feeds of its worlds see it. The feeds hold weak pointers, so destroying
// the object ends the watch.
//
// A large snapshot is made a page at a time, as the watcher reads it. Until it has gone, all else
// for that watch waits behind it, so the pages of a snapshot are never interrupted.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_WATCH_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_WATCH_H_

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "arbiter/internal/resolver.pb.h"
#include "arbiter/internal/storage.pb.h"
#include "arbiter/v1/service.pb.h"
#include "services/gateway/core/environment.h"
#include "services/gateway/watch/update.h"
#include "services/runtime/time_slicer.h"

namespace arbiter::gateway {

class WatchQueue;

struct Watch {
  std::function<void(const Update&)> deliver;
  std::function<void(const absl::Status&)> end;
  // The bytes that have been delivered and not yet sent.
  std::function<size_t()> backlog = [] { return 0; };
  size_t most_queued_bytes = std::numeric_limits<size_t>::max();
  std::string subject;
  size_t worlds_left = 0;  // Watched worlds that have not been deleted.
  std::shared_ptr<void> counted;

  // A watcher inside the gateway sets these, to get raw snapshots and records instead of updates.
  std::function<void(std::shared_ptr<const internal::OperationResult::VersionedSnapshot>,
                     v1::Snapshot::Cause)>
      on_snapshot;
  std::function<void(std::shared_ptr<const internal::FeedRecord>)> on_commit;

  std::shared_ptr<WatchQueue> queue;  // Set while a snapshot is on its way.
};

// Gives the next page of a snapshot. It is not called after the one that has a cursor.
using SnapshotPages = absl::AnyInvocable<Update()>;

void Deliver(const std::weak_ptr<Watch>& weak, const Update& update);
void Deliver(const std::weak_ptr<Watch>& weak, SnapshotPages pages, Environment& env,
             TimeSlicer& slicer);
// Both reset `weak`. ReleaseWorld is for a deleted world: the watch goes on if it has others.
void EndWatch(std::weak_ptr<Watch>& weak, const absl::Status& status);
void ReleaseWorld(std::weak_ptr<Watch>& weak);

// Counts and logs a watcher that is cut off for not reading, and gives its error.
absl::Status FellBehind(const Environment& env, std::string_view subject);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_WATCH_H_
