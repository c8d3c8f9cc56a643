// Runs commands and timers, recording them in a commit. Turns and replays share this code.

#ifndef ARBITER_ENGINE_HOST_EXECUTION_H_
#define ARBITER_ENGINE_HOST_EXECUTION_H_

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "arbiter/internal/resolver.pb.h"
#include "arbiter/internal/resolver.writer.h"
#include "engine/host/pending_commit.h"

namespace arbiter::engine {

bool HasTimersDue(const PendingCommit& commit);
// Runs a slice of the timers that are due. Returns whether the world has caught up.
bool RunTimers(PendingCommit& commit);

// Checks, runs and records the operation's command, and returns whether the rules accepted it. The
// world must be loaded and have no timers due. An `advance` command may leave timers due again.
// After an error, nothing has been written to `result`.
absl::StatusOr<bool> RunCommand(PendingCommit& commit, const internal::Operation& operation,
                                const Writer<internal::OperationResult>& result);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_EXECUTION_H_
