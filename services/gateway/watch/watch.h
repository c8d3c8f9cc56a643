// One Watch call, as the feeds of its worlds see it. The feeds hold weak pointers, so destroying
// the object ends the watch.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_WATCH_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_WATCH_H_

#include <functional>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "arbiter/internal/resolver.pb.h"
#include "arbiter/internal/storage.pb.h"
#include "arbiter/v1/service.pb.h"
#include "services/gateway/watch/update.h"

namespace arbiter::gateway {

struct Watch {
  std::function<void(const Update&)> deliver;
  std::function<void(const absl::Status&)> end;
  size_t worlds_left = 0;  // Watched worlds that have not been deleted.
  std::shared_ptr<void> counted;

  // A watcher inside the gateway sets these, to get raw snapshots and records instead of updates.
  std::function<void(const internal::OperationResult::VersionedSnapshot&, v1::Snapshot::Cause)>
      on_snapshot;
  std::function<void(std::shared_ptr<const internal::FeedRecord>)> on_commit;
};

void Deliver(const std::weak_ptr<Watch>& weak, const std::vector<Update>& updates);
// Both reset `weak`. ReleaseWorld is for a deleted world: the watch goes on if it has others.
void EndWatch(std::weak_ptr<Watch>& weak, const absl::Status& status);
void ReleaseWorld(std::weak_ptr<Watch>& weak);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_WATCH_H_
