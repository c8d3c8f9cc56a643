// Finds the reactions to an occasion, and runs them in order.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_REACTIONS_H_
#define ARBITER_ENGINE_RULES_EFFECTS_REACTIONS_H_

#include <optional>

#include "absl/container/inlined_vector.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Something that is about to happen to an entity, or just has.
struct ReactionEvent {
  Reaction::Kind kind{};
  const EventPayload& event;  // Its source acts, and its target is acted on.
  const Context& context = kNoContext;
  // `kind` says which of these three is set. If none is, `event` has a tag.
  WriteFacts* write = nullptr;
  const ActiveEffect* effect = nullptr;
  AbilityId ability{};

  // For an ability or a cast.
  const SharedCast* cast = nullptr;
  CastMoment moment{};
  EntityId* redirected = nullptr;  // Where a reaction that sends an ability elsewhere says so.
};

// One reaction of one active effect.
struct Reactor {
  Entity* holder;
  Handle effect;
  const Reaction* reaction;
  absl::InlinedVector<double, 2> order;
};
using Reactors = absl::InlinedVector<Reactor, 2>;

// Sorts by stage, order, then age. A reaction whose `order` fails is reported and left out.
Reactors FindReactors(Transaction& txn, const ReactionEvent& occasion);

// What a reaction's formulas see, but for `hit`. It points into `effect` and `occasion`.
Frame FrameOf(const ActiveEffect& effect, const Entity& holder, const ReactionEvent& occasion);

// Runs one reaction, unless its effect is gone or inhibited, or its test fails. Returns the
// resulting amount, or nullopt after a veto.
std::optional<double> React(Transaction& txn, const Reactor& reactor, const ReactionEvent& occasion,
                            double amount);

// Runs the reactions until one vetoes or redirects. Returns the effect that vetoed, if any.
std::optional<EffectId> RunReactors(Transaction& txn, const Reactors& reactors,
                                    const ReactionEvent& occasion);
inline std::optional<EffectId> RunReactions(Transaction& txn, const ReactionEvent& occasion) {
  return RunReactors(txn, FindReactors(txn, occasion), occasion);
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_REACTIONS_H_
