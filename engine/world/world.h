// The rules, run on one world. This is the engine's front door: it does no I/O, reads no clock and
// starts no thread, so the same pack, state, commands and times always give the same result.
//
//   World world(pack, {.seed = 7});
//   Outcome outcome = world.Execute(command, request_id);
//   while (!world.CatchUp(now)) {}
//   for (const Event& event : world.events()) Show(event);
//   Save(world.Flush());

#ifndef ARBITER_ENGINE_WORLD_WORLD_H_
#define ARBITER_ENGINE_WORLD_WORLD_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/pack/pack.h"
#include "engine/state/budget.h"
#include "engine/state/event.h"
#include "engine/state/world_state.h"
#include "engine/values/trace.h"
#include "engine/world/command.h"

namespace arbiter::engine {

class Transaction;

class World {
 public:
  static constexpr int64_t kDefaultSlice = 20'000;

  World(std::shared_ptr<const Pack> pack, const Counters& counters,
        const Budget::Limits& limits = {})
      : pack_(std::move(pack)), limits_(limits), state_(*pack_, counters) {}

  // Runs a command at the world's present time, whole or not at all. The world must have caught up.
  // Exactly one RequestCompleted event carries `request`: now, or when what it started has ended.
  // A command of a `player` must have passed engine/wire/authority.h.
  Outcome Execute(const Command& command, RequestId request, Name player = "");

  // Completes a request that is not to be run.
  Outcome Refuse(const Refusal& refusal, RequestId request);

  // For what is no command, such as an arrival: runs `work` and its chores, whole or not at all. A
  // refusal undoes rolls too. It has the budget of a command, plus `more_work`.
  MaybeRefusal Transact(RequestId cause, absl::FunctionRef<MaybeRefusal(Transaction&)> work,
                        int64_t more_work = 0);
  // Completes a request that such work began.
  void Complete(RequestId request, Completion completion);
  // Gives what Execute would, and then undoes it, rolls included. Only an action or a group can be.
  Outcome DryRun(const Command& command);

  // Says in the trace, which must be set, how the current value is made. The entity must have the
  // attribute.
  void Explain(const Entity& entity, AttributeId attribute);

  // Starts the experience of a world that is new. It is no request, so nothing completes.
  MaybeRefusal Open(ExperienceId experience);

  // Why an activation would be refused, if it would. It changes nothing.
  MaybeRefusal CanActivate(const ActivateCommand& command);

  // Runs timers, each at its own due time, up to and including the real time `real` or the end of
  // an `advance`. Returns false if it stopped after about `slice` units of work, with more to do.
  // How the time is cut up has no effect on the result.
  bool CatchUp(Time real, int64_t slice = kDefaultSlice);

  // The real time when CatchUp next has something to do.
  std::optional<Time> NextDue() const;
  bool has_running_requests() const {
    return state_.has_awaited_runs() || state_.counters().advance;
  }

  // What has happened since they were last forgotten, in order.
  const std::vector<Event>& events() const { return events_; }
  void ForgetEvents() { events_.clear(); }
  // Forgets the events, and says what a store must write to have the present state.
  WorldState::Unsaved Flush();

  const Pack& pack() const { return *pack_; }
  const std::shared_ptr<const Pack>& shared_pack() const { return pack_; }
  const Budget::Limits& limits() const { return limits_; }
  const WorldState& state() const { return state_; }
  // For loading.
  WorldState& mutable_state() { return state_; }
  // While it is set, commands and timers write to it.
  void set_trace(Trace* trace) { trace_ = trace; }

 private:
  class Recording;

  Transaction Begin(RequestId cause);
  Outcome Act(const Command& command, RequestId request, Name player);
  MaybeRefusal StartAdvance(Time by, RequestId request);
  void SetClock(const SetClockCommand& command, RequestId request);
  int64_t TryLeap(Time until);
  // Returns the work spent.
  int64_t Fire(const DueTimer& due);
  void EndRunaway(const DueTimer& due, RequestId cause, const Refusal& refusal);
  void Conclude(Transaction& txn);
  void ConcludeRequest(RequestId request, Completion&& worst);
  // For an event that has no entity.
  template <typename Payload>
  void Announce(RequestId request, Payload&& payload) {
    events_.emplace_back(state_.now(), request, nullptr, Payload::kAudience,
                         std::forward<Payload>(payload));
  }

  std::shared_ptr<const Pack> pack_;
  Budget::Limits limits_;
  WorldState state_;
  std::vector<Event> events_;
  Trace* trace_ = nullptr;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WORLD_WORLD_H_
