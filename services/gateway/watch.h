// One Watch call, as the feeds of its worlds see it. They hold it weakly: dropping it ends the
// watch.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "arbiter/v1/resolver.pb.h"
#include "arbiter/v1/service.pb.h"
#include "arbiter/v1/storage.pb.h"
#include "services/gateway/update.h"

namespace arbiter::gateway {

struct Watch {
  std::function<void(const Update&)> deliver;
  std::function<void(const absl::Status&)> end;
  size_t worlds_left = 0;  // That have not been deleted.
  std::shared_ptr<void> counted;

  // A watcher within the gateway sets these, to get what the updates are made from instead.
  std::function<void(const v1::OperationResult::VersionedSnapshot&, v1::Snapshot::Cause)>
      on_snapshot;
  std::function<void(std::shared_ptr<const v1::JournalRecord>, bool deletes)> on_commit;
};

void Deliver(const std::weak_ptr<Watch>& weak, const std::vector<Update>& updates);
// These two let go of the watch. After the deletion of one world, it goes on if it has others.
void EndWatch(std::weak_ptr<Watch>& weak, const absl::Status& status);
void ReleaseWorld(std::weak_ptr<Watch>& weak);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_H_
