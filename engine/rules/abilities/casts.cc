#include "engine/rules/abilities/casts.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/model/derived_state.h"
#include "engine/rules/abilities/activation.h"
#include "engine/rules/abilities/waits.h"

namespace arbiter::engine {
namespace {

std::string Describe(const Adjustment& adjustment) {
  std::string text =
      absl::StrCat(KeyOf(adjustment.quantity), adjustment.name.empty() ? "" : ".", adjustment.name);
  if (adjustment.set) return absl::StrCat(text, " is ", Shown(*adjustment.set));
  if (adjustment.add != 0) absl::StrAppend(&text, " + ", Shown(adjustment.add));
  if (adjustment.multiply != 1) absl::StrAppend(&text, " * ", Shown(adjustment.multiply));
  return text;
}

// A reaction whose formula fails is passed over. Returns whether it counts.
bool ChangeCast(Transaction& txn, const Reactor& reactor, const ReactionEvent& occasion,
                CastTerms& terms, Aim& aim) {
  const ActiveEffect& effect = *reactor.holder->effects().Find(reactor.effect);
  const CastChanges& changes = *reactor.reaction->changes;
  const Trace::Scope traced(txn.trace, Trace::Kind::kRule, reactor.reaction->place, [&] {
    return absl::StrCat(txn.pack.Name(effect.effect), " changes the cast");
  });
  const Frame frame = FrameOf(effect, *reactor.holder, occasion);
  Reader read(txn.evaluate, frame);
  const bool passes = read.Or(reactor.reaction->test, true);
  std::optional<EntityList> targets = passes ? read.Get<EntityList>(changes.targets) : std::nullopt;
  if (passes) AddChanges(read, changes, terms);
  if (!passes || read.refusal()) {
    traced.Verdict({}, "skipped");
    return false;
  }
  if (!targets) return true;
  aim.targets = std::get<EntityList>(WithoutAbsent(txn.state, *std::move(targets)));
  std::erase_if(aim.hits, [&](const SharedHit& hit) {
    return hit->entity != EntityId::kNone && !absl::c_linear_search(aim.targets, hit->entity);
  });
  return true;
}

void FollowTerms(const CastTerms& terms, Run& run) {
  run.level = Adjusted(&terms, Quantity::kLevel, run.level);
  for (const Adjustment& each : terms.adjustments) {
    if (each.quantity != Quantity::kValue) continue;
    const auto given = std::ranges::find(run.values, each.name, &CallerValue::name);
    SetValue(
        run.values, each.name,
        Adjusted(&terms, each.quantity, given == run.values.end() ? 0 : given->value, each.name));
  }
}

}  // namespace

MaybeRefusal SetTerms(Transaction& txn, const Entity& owner, const SharedTerms& given, Run& run,
                      Reactors* changers) {
  run.context.cast = given != nullptr ? given : std::make_shared<const CastTerms>(run.ability);
  if (txn.pack.cast_changers.empty()) return std::nullopt;
  const auto as_it_stands = [&] {
    return std::make_shared<const Cast>(CastOf(FrameOf(run, owner), txn.pack.catalog));
  };
  SharedCast cast = as_it_stands();
  const EventPayload event{.source = owner.id(), .target = owner.id(), .values = run.values};
  const ReactionEvent occasion{.kind = Reaction::Kind::kCast,
                               .event = event,
                               .ability = run.ability,
                               .cast = &cast,
                               .moment = CastMoment::kChecking};
  CastTerms terms = *run.terms();
  for (const Reactor& reactor : FindReactors(txn, occasion)) {
    const CastChanges& changes = *reactor.reaction->changes;
    if (!ChangeCast(txn, reactor, occasion, terms, run.aim)) continue;
    if (!changes.refusal.empty())
      return RefusedWith(txn.pack.Name(owner.effects().Find(reactor.effect)->effect),
                         changes.refusal);
    if (changes.targets != nullptr) cast = as_it_stands();
    if (changers != nullptr) changers->push_back(reactor);
  }
  if (txn.trace != nullptr) {
    for (const Adjustment& each : terms.adjustments)
      txn.trace->Add(Trace::Kind::kModifier, "for this cast, " + Describe(each));
  }
  if (!terms.repeat) FollowTerms(terms, run);
  run.context.cast = std::make_shared<const CastTerms>(std::move(terms));
  return std::nullopt;
}

void AddChanges(Reader& read, const CastChanges& changes, CastTerms& terms) {
  using Op = CastChanges::Number::Op;
  absl::InlinedVector<double, 4> values;
  for (const CastChanges::Number& number : changes.numbers)
    values.push_back(read.Or(number.value, 0.0));
  if (read.refusal()) return;
  terms.AddTags(changes.tags);
  constexpr double kLargest = std::numeric_limits<double>::max();
  for (size_t i = 0; i < values.size(); ++i) {
    const CastChanges::Number& number = changes.numbers[i];
    Adjustment& adjustment = terms.AdjustmentOf(number.quantity, number.name);
    if (number.op == Op::kAdd)
      adjustment.add = std::clamp(adjustment.add + values[i], -kLargest, kLargest);
    if (number.op == Op::kMultiply)
      adjustment.multiply = std::clamp(adjustment.multiply * values[i], -kLargest, kLargest);
    if (number.op == Op::kSet) adjustment.set = values[i];
  }
}

double AdjustedCost(const Pack& pack, const CastTerms* terms, AttributeId attribute, double cost) {
  if (cost < 0) return cost;
  const double adjusted = Adjusted(terms, Quantity::kCost, cost, pack.Name(attribute));
  return adjusted != cost && pack.attributes[attribute].whole ? std::ceil(adjusted) : adjusted;
}

double AdjustedRate(const CastTerms* terms, const Montage& montage, double rate) {
  const double seconds = ToSeconds(montage.length) / rate;
  const double adjusted = Adjusted(terms, Quantity::kWaits, seconds);
  return adjusted == seconds
             ? rate
             : ToSeconds(montage.length) /
                   std::clamp(adjusted, ToSeconds(kShortestDuration), ToSeconds(kLongestTime));
}

void AnnounceCast(Transaction& txn, Entity& owner, const Frame& frame, const Payment* paid,
                  CastMoment moment, const Reactors& changers) {
  if (frame.context->cast == nullptr || !txn.pack.reaction_kinds.contains(Reaction::Kind::kCast))
    return;
  Cast value = CastOf(frame, txn.pack.catalog);
  if (paid != nullptr) value.paid = paid->attributes;
  const SharedCast cast = std::make_shared<const Cast>(std::move(value));
  const EventPayload event{.source = owner.id(), .target = owner.id(), .values = cast->values};
  const ReactionEvent occasion{.kind = Reaction::Kind::kCast,
                               .event = event,
                               .ability = cast->terms().ability,
                               .cast = &cast,
                               .moment = moment};
  const Reactors reactors = FindReactors(txn, occasion);
  RunReactors(txn, changers, occasion);
  RunReactors(txn, reactors, occasion);
}

MaybeRefusal StartCast(Transaction& txn, Entity& owner, const Cast& cast) {
  Aim aim{std::get<EntityList>(WithoutAbsent(txn.state, cast.aim.targets)), cast.aim.hits};
  std::erase_if(aim.hits, [&](const SharedHit& hit) {
    return hit->entity != EntityId::kNone && txn.state.FindPresent(hit->entity) == nullptr;
  });
  return Activate(txn, owner,
                  {.ability = cast.terms().ability,
                   .aim = std::move(aim),
                   .values = cast.values,
                   .event = cast.event,
                   .context = cast.context,
                   .parameters = cast.parameters,
                   .level = cast.level,
                   .terms = cast.context.cast});
}

MaybeRefusal DelayCast(Transaction& txn, Entity& owner, Cast cast, Time delay) {
  if (owner.delayed_casts().size() >= kMaxDelayedCasts)
    return Refusal{.reason = Reason::kLimitReached,
                   .message = absl::StrCat("an entity can have ", kMaxDelayedCasts,
                                           " casts waiting to start")};
  const Handle handle = txn.state.NewHandle();
  txn.state.Put(owner, DelayedCast{handle, std::make_shared<const Cast>(std::move(cast)),
                                   txn.state.NewTimer(txn.state.now() + delay)});
  return std::nullopt;
}

void OnDelayedCast(Transaction& txn, Entity& owner, Handle handle) {
  const SharedCast cast = owner.delayed_casts().Find(handle)->cast;
  txn.state.Erase<DelayedCast>(owner, handle);
  if (!txn.muted)
    txn.Report(owner, txn.pack.Name(cast->terms().ability), StartCast(txn, owner, *cast));
}

}  // namespace arbiter::engine
