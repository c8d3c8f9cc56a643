// One command or timer in progress: its world, budget and events, and the work that it has left.
//
// A rule changes rows, calls Touched, and then calls Propagate, which updates all that depends on
// the change and may run any other rule.
//
// Invariants:
// - A rule propagates before it returns, runs steps or marks a savepoint. So nothing is pending at
//   a savepoint.
// - No entity leaves the world while steps are running. That is deferred to the end.

#ifndef ARBITER_ENGINE_RULES_TRANSACTION_TRANSACTION_H_
#define ARBITER_ENGINE_RULES_TRANSACTION_TRANSACTION_H_

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/formula/evaluate.h"
#include "engine/model/budget.h"
#include "engine/model/event.h"
#include "engine/model/state_view.h"
#include "engine/model/world_state.h"
#include "engine/rules/transaction/pending_work.h"
#include "engine/values/trace.h"

namespace arbiter::engine {

class Transaction {
 public:
  struct Pending {
    absl::InlinedVector<Touch, 4> touches;
    absl::InlinedVector<Signal, 1> signals;
    size_t propagated = 0;  // How many touches Propagate has read. Never merge into those.
  };

  struct Savepoint {
    WorldState::Savepoint state;
    size_t events;
    size_t endings;
    size_t wakes;
    size_t deferred;
  };

  Transaction(WorldState& world, std::vector<Event>& events, const BudgetLimits& limits,
              RequestId cause, Trace* account)
      : state(world),
        pack(world.pack()),
        budget(limits),
        view(world, budget, &world),
        evaluate(pack.catalog, view, account),
        request(cause),
        trace(account),
        events_(events),
        outer_meter_(world.Meter(&budget)) {}
  ~Transaction() { state.Meter(outer_meter_); }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  template <typename Payload>
  void Emit(const Entity* entity, Payload payload) {
    events_.emplace_back(state.now(), request, entity, Payload::kAudience, std::move(payload));
    if (trace != nullptr && !trace->full()) TraceLastEvent();
  }

  // Reports a piece of work that did not happen, if `refusal` is set, while the rest goes on.
  void Report(const Entity& entity, std::string_view rule, const MaybeRefusal& refusal) {
    if (refusal && !budget.exceeded()) Emit(&entity, Failure{rule, *refusal});
  }

  void Touched(Entity& entity, Aspects aspects) {
    if (pending.touches.size() > pending.propagated && pending.touches.back().entity == &entity) {
      pending.touches.back().aspects |= aspects;
    } else {
      pending.touches.push_back({&entity, aspects});
    }
  }

  // The state that one feature keeps for the length of a transaction, in a type of its own. It is
  // made at first use, and no rollback changes it.
  template <typename State>
  State& Get() {
    if (auto* found = Find<State>()) return *found;
    Local made(new State(), [](void* local) { delete static_cast<State*>(local); });
    return *static_cast<State*>(locals_.emplace_back(&kKeyOf<State>, std::move(made)).second.get());
  }
  // Null until the first call of Get for that type.
  template <typename State>
  State* Find() const {
    for (const auto& [key, local] : locals_) {
      if (key == &kKeyOf<State>) return static_cast<State*>(local.get());
    }
    return nullptr;
  }

  // Whether a rule may skip work that it knows to be needless. A traced transaction does it all, so
  // that the trace is whole, and so that tests can compare the two.
  bool may_shortcut() const { return trace == nullptr; }

  Savepoint Mark() const {
    return {state.Mark(), events_.size(), endings.size(), wakes.size(), deferred.size()};
  }

  void RollBack(const Savepoint& savepoint) {
    if (trace != nullptr && events_.size() > savepoint.events)
      trace->Add(Trace::Kind::kNote, "those changes are undone");
    state.RollBack(savepoint.state);
    Truncate(events_, savepoint.events);
    Truncate(endings, savepoint.endings);
    Truncate(wakes, savepoint.wakes);
    Truncate(deferred, savepoint.deferred);
    pending = {};
  }

  WorldState& state;
  const Pack& pack;
  Budget budget;
  StateView view;
  const Evaluator evaluate;
  RequestId request;   // The request that events are attributed to.
  Trace* const trace;  // Null unless a trace was requested.

  Pending pending;
  // The endings of runs that requests wait for. Held here because completions are emitted last.
  absl::InlinedVector<std::pair<RequestId, Completion>, 4> endings;
  Wakes wakes;  // Queued for runs whose steps are on the call stack.
  std::vector<DeferredWork> deferred;
  // If set, no steps run and no abilities trigger. This lets a runaway effect or run be ended
  // without setting it off again.
  bool muted = false;

 private:
  using Local = std::unique_ptr<void, void (*)(void*)>;
  template <typename State>
  static constexpr char kKeyOf = 0;  // Only its address matters.

  void TraceLastEvent() const;

  static void Truncate(auto& list, size_t size) {
    if (size < list.size()) list.erase(list.begin() + static_cast<ptrdiff_t>(size), list.end());
  }

  std::vector<Event>& events_;
  absl::InlinedVector<std::pair<const void*, Local>, 4> locals_;
  Budget* outer_meter_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_TRANSACTION_TRANSACTION_H_
