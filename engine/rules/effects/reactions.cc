#include "engine/rules/effects/reactions.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "engine/rules/effects/query.h"
#include "engine/rules/effects/spec.h"
#include "engine/rules/steps/interpreter.h"

namespace arbiter::engine {
namespace {

using Kind = Reaction::Kind;

Frame FrameWith(const ActiveEffect& effect, const Entity& holder, const ReactionEvent& occasion,
                const Aim& aim, double amount) {
  Frame frame = FrameOf(effect, holder, occasion);
  frame.aim = &aim;
  frame.amount = amount;
  return frame;
}

Aim AimOf(const ReactionEvent& occasion) {
  return occasion.context.hit ? Aim{.hits = {occasion.context.hit}} : Aim{};
}

double AmountOf(const ReactionEvent& occasion) {
  return occasion.write != nullptr ? occasion.write->amount : occasion.event.amount;
}

bool IsAbout(const Transaction& txn, const Reaction& reaction, const ReactionEvent& occasion,
             const Frame& frame) {
  switch (occasion.kind) {
    case Kind::kBefore:
    case Kind::kAfter:
      return reaction.attribute == occasion.write->attribute;
    case Kind::kEffect:
      return Matches(txn, *occasion.effect, reaction.effect, frame);
    case Kind::kAbility:
      return txn.pack.Matches(occasion.ability, reaction.ability);
    case Kind::kCast:
      return reaction.moment == occasion.moment &&
             txn.pack.Matches(occasion.ability, reaction.ability) &&
             (reaction.hears_repeats || !(*occasion.cast)->terms().repeat);
    case Kind::kEvent:
      break;
  }
  return txn.pack.catalog.tags.Matches(*occasion.event.tag, reaction.event);
}

void Gather(Transaction& txn, Entity& holder, bool outgoing, const ReactionEvent& occasion,
            Reactors& reactors) {
  txn.budget.Spend(holder.ScanCost());
  const Aim aim = AimOf(occasion);
  for (const ActiveEffect& effect : holder.effects()) {
    for (const Reaction& reaction : txn.pack.effects[effect.effect].reactions) {
      if (effect.inhibited || reaction.kind != occasion.kind || reaction.outgoing != outgoing)
        continue;
      const Frame frame = FrameWith(effect, holder, occasion, aim, AmountOf(occasion));
      if (!IsAbout(txn, reaction, occasion, frame)) continue;
      Reader read(txn.evaluate, frame);
      Reactor reactor{&holder, effect.key, &reaction};
      for (const MaybeFormula& number : reaction.order)
        reactor.order.push_back(read.Or(number, 0.0));
      // The checks of an activation send no events.
      if (occasion.moment != CastMoment::kChecking)
        txn.Report(holder, txn.pack.Name(effect.effect), read.refusal());
      if (!read.refusal() && txn.budget.Spend()) reactors.push_back(std::move(reactor));
    }
  }
}

// The shorter `order` list is padded with zeros.
bool ComesFirst(const Reactor& a, const Reactor& b) {
  if (a.reaction->stage != b.reaction->stage) return a.reaction->stage < b.reaction->stage;
  for (size_t i = 0; i < std::max(a.order.size(), b.order.size()); ++i) {
    const auto at = [i](const Reactor& reactor) {
      return i < reactor.order.size() ? reactor.order[i] : 0;
    };
    if (at(a) != at(b)) return at(a) < at(b);
  }
  return a.effect < b.effect;
}

}  // namespace

Frame FrameOf(const ActiveEffect& effect, const Entity& holder, const ReactionEvent& occasion) {
  Frame frame = FrameOf(effect, holder);
  frame.event = &occasion.event;
  frame.write = occasion.write;
  frame.cast = occasion.cast;
  frame.amount = AmountOf(occasion);
  return frame;
}

Reactors FindReactors(Transaction& txn, const ReactionEvent& occasion) {
  Reactors reactors;
  if (txn.muted || !txn.pack.reaction_kinds.contains(occasion.kind)) return reactors;
  if (Entity* target = txn.state.FindPresent(occasion.event.target))
    Gather(txn, *target, false, occasion, reactors);
  if (Entity* source = txn.state.FindPresent(occasion.event.source))
    Gather(txn, *source, true, occasion, reactors);
  std::ranges::stable_sort(reactors, ComesFirst);
  return reactors;
}

std::optional<double> React(Transaction& txn, const Reactor& reactor, const ReactionEvent& occasion,
                            double amount) {
  const ActiveEffect* row = reactor.holder->effects().Find(reactor.effect);
  if (row == nullptr || row->inhibited) return amount;
  const ActiveEffect effect = *row;
  const Reaction& reaction = *reactor.reaction;
  const std::string& name = txn.pack.Name(effect.effect);
  const Budget::Link link(txn.budget, name);
  const Trace::Scope traced(txn.trace, Trace::Kind::kRule, reaction.place, [&] {
    return absl::StrCat(name, " on ", reactor.holder->name(), " reacts");
  });

  std::vector<Value> variables(reaction.steps.variables.size());
  variables[0] = amount;
  const Aim aim = AimOf(occasion);
  const Frame frame =
      FrameWith(effect, *reactor.holder, occasion, aim, amount).With(absl::MakeSpan(variables));
  Reader read(txn.evaluate, frame);
  // One that changes a cast has been tested before the checks.
  const bool passes = reaction.changes || (read.Or(reaction.test, true) && !read.refusal());
  txn.Report(*reactor.holder, name, read.refusal());
  if (passes) RunSteps(txn, reaction.steps, 0, frame, name);

  if (const EntityId* to =
          occasion.redirected == nullptr ? nullptr : std::get_if<EntityId>(&variables[1]))
    *occasion.redirected = *to;
  const double* left = std::get_if<double>(variables.data());
  if (txn.trace != nullptr) {
    if (!passes) traced.Verdict({}, "skipped");
    if (left == nullptr) traced.Verdict({}, "veto");
    if (left != nullptr && *left != amount)
      traced.Verdict({}, absl::StrCat(Shown(amount), " -> ", Shown(*left)));
  }
  return left == nullptr ? std::nullopt : std::optional(*left);
}

std::optional<EffectId> RunReactors(Transaction& txn, const Reactors& reactors,
                                    const ReactionEvent& occasion) {
  for (const Reactor& reactor : reactors) {
    const ActiveEffect* row = reactor.holder->effects().Find(reactor.effect);
    if (row == nullptr) continue;
    const EffectId effect = row->effect;
    if (!React(txn, reactor, occasion, AmountOf(occasion))) return effect;
    if (occasion.redirected != nullptr && *occasion.redirected != EntityId::kNone) break;
  }
  return std::nullopt;
}

}  // namespace arbiter::engine
