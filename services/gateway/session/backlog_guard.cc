#include "services/gateway/session/backlog_guard.h"

namespace arbiter::gateway {

absl::Status BacklogGuard::Admit(const auth::Caller& caller, size_t backlog, bool is_last) {
  const size_t limit = caller.role == auth::Role::kPlayer ? env_.options.player_backlog_bytes
                                                          : env_.options.watch_backlog_bytes;
  // A snapshot or commit is never cut off midway, or one larger than the limit could never be
  // delivered.
  if (between_cursors_ || backlog <= limit) {
    between_cursors_ = !is_last;
    return absl::OkStatus();
  }
  return FellBehind(env_, caller.subject);
}

}  // namespace arbiter::gateway
