// Decides when a caller has fallen too far behind in reading.

#ifndef ARBITER_SERVICES_GATEWAY_SESSION_BACKLOG_GUARD_H_
#define ARBITER_SERVICES_GATEWAY_SESSION_BACKLOG_GUARD_H_

#include "absl/status/status.h"
#include "services/auth/caller.h"
#include "services/gateway/core/environment.h"
#include "services/gateway/watch/watch.h"

namespace arbiter::gateway {

class BacklogGuard {
 public:
  explicit BacklogGuard(const Environment& env) : env_(env) {}

  // Whether a message may join a backlog of `backlog` bytes. `is_last` is false if more of the same
  // commit or snapshot follows.
  absl::Status Admit(const auth::Caller& caller, size_t backlog, bool is_last);

 private:
  const Environment& env_;
  bool between_cursors_ = false;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_SESSION_BACKLOG_GUARD_H_
