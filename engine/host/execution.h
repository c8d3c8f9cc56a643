// Runs commands and timers, recording them in a commit. Turns and replays share this code.

#ifndef ARBITER_ENGINE_HOST_EXECUTION_H_
#define ARBITER_ENGINE_HOST_EXECUTION_H_

#include "absl/status/status.h"
#include "arbiter/internal/resolver.pb.h"
#include "engine/host/pending_commit.h"

namespace arbiter::engine {

// Runs a slice of the timers that are due. Returns whether the world has caught up.
bool RunTimers(PendingCommit& commit);

// Checks, runs and journals the operation's command. The world must be loaded and have no timers
// due. An `advance` command may leave timers due again.
absl::Status RunCommand(PendingCommit& commit, const internal::Operation& operation,
                        v1::Outcome& outcome);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_EXECUTION_H_
