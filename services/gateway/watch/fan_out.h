// Applies one commit to a mirror, and gives each of its events to the viewers that it concerns.
//
// A viewer gets its verdicts, then the changes, then what entered or left as its centre moved, then
// any positions that it is owed, then that it has caught up, and then its completions.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_FAN_OUT_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_FAN_OUT_H_

#include "absl/functional/function_ref.h"
#include "services/gateway/watch/mirror.h"
#include "services/gateway/watch/viewer.h"
#include "services/gateway/watch/viewer_index.h"

namespace arbiter::gateway {

struct FanOutHooks {
  // Called before a viewer is first given anything of the commit, and perhaps again.
  absl::FunctionRef<void(Viewer&)> before;
  // Called before it is given a verdict or a completion.
  absl::FunctionRef<void(Viewer&)> before_own;
  // Called once, when the viewers have had the changes. The mirror then has the new version.
  absl::FunctionRef<void()> after_changes;
};

void FanOut(const internal::FeedRecord& record, Mirror& world, const ViewerIndex& index,
            const FanOutHooks& hooks);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_FAN_OUT_H_
