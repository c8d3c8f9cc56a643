// The pages of a snapshot, for a watcher of everything and for a filtered one.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_SNAPSHOTS_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_SNAPSHOTS_H_

#include <memory>
#include <string>

#include "services/gateway/watch/viewer.h"
#include "services/gateway/watch/watch.h"

namespace arbiter::gateway {

SnapshotPages PagesOf(std::shared_ptr<const VersionedSnapshot> snapshot, const std::string& world,
                      v1::Snapshot::Cause cause);

// `rest` is the snapshot without its entities. If the viewer knows few entities, the pages read the
// mirror, and must all be taken before it changes.
bool KnowsFew(const Viewer& viewer);
SnapshotPages PagesOf(const Viewer& viewer, const Mirror& mirror, const std::string& world,
                      v1::Snapshot rest, std::string cursor);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_SNAPSHOTS_H_
