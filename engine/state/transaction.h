// One command or timer at work: its world, budget and events, and what its changes have left to do.
//
// A rule changes rows, notes what it touched, and calls Settle. That brings up to date everything
// that depends on the change, and may run any other rule. Every rule settles before it returns,
// runs steps or marks a savepoint, so nothing is ever pending when a savepoint is made.

#ifndef ARBITER_ENGINE_STATE_TRANSACTION_H_
#define ARBITER_ENGINE_STATE_TRANSACTION_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/formula/evaluate.h"
#include "engine/state/budget.h"
#include "engine/state/event.h"
#include "engine/state/state_view.h"
#include "engine/state/tracer.h"
#include "engine/state/world_state.h"

namespace arbiter::engine {

class Transaction;

// Attributes, effects, abilities and steps set each other off in a circle. The calls that close the
// circle go through here, so that the libraries need not depend on each other that way.
struct Cascade {
  void (*settle)(Transaction& txn);
  // Runs steps that cannot wait. `rule` names their effect or attribute.
  void (*run_hook)(Transaction& txn, const Program& hook, const Frame& frame,
                   std::string_view rule);
  // Runs one branch of an ability from `step`, until it waits or ends.
  void (*run_branch)(Transaction& txn, Entity& owner, Handle run, StepIndex step);
};

class Transaction {
 public:
  struct Touch {
    Entity* entity;
    Aspects aspects;
  };

  // A tag or grant that came or went, which may start or cancel abilities.
  struct Signal {
    Entity* entity;
    std::variant<TagId, AbilityId> what;
    bool gained;
  };

  struct Pending {
    absl::InlinedVector<Touch, 4> touches;
    absl::InlinedVector<Signal, 1> signals;
  };

  struct Savepoint {
    WorldState::Savepoint state;
    size_t events;
    size_t endings;
  };

  Transaction(WorldState& world, std::vector<Event>& events, const Cascade& cascade,
              const Budget::Limits& limits, RequestId cause, Tracer* listener)
      : state(world),
        pack(world.pack()),
        budget(limits),
        view(world, budget),
        evaluate(pack.catalog, view),
        request(cause),
        tracer(listener),
        events_(events),
        cascade_(cascade) {}

  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  template <typename Payload>
  void Emit(const Entity* entity, Payload payload) {
    events_.push_back({state.now(), request, entity, Payload::kAudience, std::move(payload)});
  }
  // Reports a piece of work that did not happen, while the rest goes on.
  void Report(const Entity& entity, std::string_view rule, const Refusal& refusal) {
    if (!budget.exceeded()) Emit(&entity, Failure{rule, refusal});
  }

  void Touched(Entity& entity, Aspects aspects) {
    if (pending.touches.size() > settled_touches && pending.touches.back().entity == &entity) {
      pending.touches.back().aspects |= aspects;
    } else {
      pending.touches.push_back({&entity, aspects});
    }
  }

  void Settle() {
    if (!pending.touches.empty()) cascade_.settle(*this);
  }
  void RunHook(const Program& hook, const Frame& frame, std::string_view rule) {
    if (!hook.empty() && !muted) cascade_.run_hook(*this, hook, frame, rule);
  }
  void RunBranch(Entity& owner, Handle run, StepIndex step) {
    cascade_.run_branch(*this, owner, run, step);
  }

  Savepoint Mark() const { return {state.Mark(), events_.size(), endings.size()}; }
  void RollBack(const Savepoint& savepoint) {
    state.RollBack(savepoint.state);
    events_.erase(events_.begin() + static_cast<ptrdiff_t>(savepoint.events), events_.end());
    endings.resize(savepoint.endings);
    pending = {};
  }

  WorldState& state;
  const Pack& pack;
  Budget budget;
  const StateView view;
  const Evaluator evaluate;
  const RequestId request;  // The cause of what happens.
  Tracer* const tracer;

  Pending pending;
  size_t settled_touches = 0;  // Those that Settle has read, and which must not grow.
  // How the runs that requests wait for have ended. Completions follow all else, so they wait here.
  std::vector<std::pair<RequestId, Completion>> endings;
  // The entity being spawned. Its bases are not bounded until its starting effects are in place.
  const Entity* spawning = nullptr;
  // Runs no hooks and triggers no abilities. It ends what has run away without setting it off
  // again.
  bool muted = false;

 private:
  std::vector<Event>& events_;
  const Cascade& cascade_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STATE_TRANSACTION_H_
