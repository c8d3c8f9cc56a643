#include "engine/host/execution.h"

#include "absl/status/status_macros.h"
#include "engine/commands/authority.h"
#include "engine/commands/query.h"
#include "engine/host/moves.h"
#include "engine/render/render.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

bool HasAcceptedParent(const LiveWorld& world, const internal::Operation& operation) {
  if (operation.parent_id().empty()) return true;
  const auto parent = world.requests.Find(RequestIdOrZero(operation.parent_id()));
  return parent && parent->outcome().accepted();
}

}  // namespace

bool RunTimers(PendingCommit& commit) {
  const LiveWorld& world = commit.world();
  World& engine = *world.engine;
  const Time time = world.real_time() ? commit.now() - Micros(world.header.created_at_us())
                                      : engine.state().counters().real;
  if (engine.NextDue().value_or(Time::max()) <= time) {
    // Timers cannot be refused as commands can, so they wait only at twice the journal's limit.
    if (world.requests.journal_bytes() / 2 >= world.options.journal_bytes) return false;
    commit.NoteChange();
  }
  const bool caught_up = engine.CatchUp(time);
  commit.TakeEvents();
  return caught_up;
}

absl::Status RunCommand(PendingCommit& commit, const internal::Operation& operation,
                        v1::Outcome& outcome) {
  World& engine = *commit.world().engine;
  const v1::Command& message = operation.command();
  const bool moves = operation.player().empty() && (message.has_transfer() || message.has_park());
  Command command;
  v1::Transfer transfer;
  if (moves) {
    ABSL_ASSIGN_OR_RETURN(transfer, AcceptTransfer(commit, message));
  } else {
    ABSL_ASSIGN_OR_RETURN(command, AcceptCommand(message, engine.state(), operation.player()));
  }
  if (message.has_advance() && commit.world().real_time()) {
    return absl::FailedPreconditionError(
        "advance: this world runs in real time; create it with CLOCK_MANUAL");
  }

  commit.KeepAwake();
  const RequestId id = RequestIdOrZero(operation.request_id());
  const Tracing tracing(engine, operation.explain());
  const auto run = [&] {
    if (!HasAcceptedParent(commit.world(), operation)) {
      return engine.Refuse(
          {Reason::kParentRejected, "the request that it depends on was refused, or never ran"},
          id);
    }
    if (moves) return BeginMove(commit, id, transfer);
    Outcome ran = engine.Execute(command, id, operation.player());
    if (message.has_advance()) RunTimers(commit);
    return ran;
  };
  commit.Run(id, operation, run, outcome);
  if (operation.explain()) Render(tracing.trace(), *outcome.mutable_trace());
  return absl::OkStatus();
}

}  // namespace arbiter::engine
