#include "engine/abilities/commit.h"

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/attributes/aggregator.h"
#include "engine/attributes/current_value.h"
#include "engine/attributes/write_pipeline.h"
#include "engine/effects/application.h"

namespace arbiter::engine {
namespace {

// Lets three payments of 0.1 empty 0.3, which in doubles they overshoot.
constexpr double kCostTolerance = 1e-9;

MaybeRefusal CheckCooldown(const Transaction& txn, const Entity& owner, AbilityId ability) {
  const Ability& def = txn.pack.abilities[ability];
  if (!def.cooldown_effect) return std::nullopt;
  // A named cooldown is its tags, whoever grants them. An ability's own has none, and is its
  // effect.
  const std::vector<TagId>& tags = txn.pack.effects[*def.cooldown_effect].grants_tags;
  bool cooling = absl::c_any_of(tags, [&](TagId tag) { return owner.Has(tag); });
  if (!cooling && !def.cooldown) return std::nullopt;

  Time ready_at{};
  for (const ActiveEffect& active : owner.effects()) {
    if (def.cooldown ? active.effect != def.cooldown_effect
                     : active.inhibited || !txn.pack.catalog.tags.FirstMatch(
                                               txn.pack.effects[active.effect].grants_tags, tags)) {
      continue;
    }
    cooling = true;
    ready_at = std::max(ready_at, active.expiry ? active.expiry->due : Time::max());
  }
  if (!cooling) return std::nullopt;
  Refusal refusal{.reason = Reason::kCooldown,
                  .message = absl::StrCat(txn.pack.Name(ability), " is on cooldown")};
  if (ready_at != Time(0) && ready_at != Time::max()) {
    refusal.ready_at = ready_at;
    absl::StrAppend(&refusal.message, " for another ", ToSeconds(ready_at - txn.state.now()), "s");
  }
  return refusal;
}

OrRefusal<Writes> ItemizeCost(Transaction& txn, const Entity& owner, const Ability& def,
                              const Frame& frame) {
  if (def.cost_effect) {
    const OrRefusal<ActiveEffect> effect =
        Capture(txn, owner, {*def.cost_effect, owner.id(), frame.level}, 1);
    if (!effect.ok()) return effect.refusal();
    return ComputeWrites(txn, owner, *effect);
  }
  Writes items;
  for (const AttributeFormula& cost : def.cost) {
    const OrRefusal<double> amount = txn.evaluate.Number(cost.value, frame);
    if (!amount.ok()) return amount.refusal();
    items.push_back({cost.attribute, ModifierOp::kAdd, -*amount, owner.id(), frame.level});
  }
  return items;
}

// One addition for each attribute, so that no bound can cut a part of the sum. Attributes whose
// bounds move are paid first, before another payment can lower them for free.
Writes SumByAttribute(const Pack& pack, const Entity& owner, const Writes& items) {
  Writes sums;
  for (const AttributeWrite& item : items) {
    auto* sum = std::ranges::find(sums, item.attribute, &AttributeWrite::attribute);
    if (sum == sums.end()) {
      const bool first = pack.attributes[item.attribute].bound_reads != 0;
      sum = sums.insert(first ? sums.begin() : sums.end(),
                        {item.attribute, ModifierOp::kAdd, 0, item.source, item.level});
    }
    const AttributeValue* value = owner.attributes().Find(item.attribute);
    sum->magnitude +=
        ChangeBy(item.op, (value == nullptr ? 0 : value->base) + sum->magnitude, item.magnitude);
  }
  return sums;
}

MaybeRefusal CheckAffordable(const Pack& pack, const Entity& owner, const AttributeWrite& charge) {
  const std::string& name = pack.Name(charge.attribute);
  const auto refuse = [&](std::string message) {
    return Refusal{
        .reason = Reason::kCost, .message = std::move(message), .attribute = charge.attribute};
  };
  const AttributeValue* value = owner.attributes().Find(charge.attribute);
  if (value == nullptr) return refuse(LacksAttribute(owner.name(), name).message);
  if (charge.magnitude >= 0 || pack.attributes[charge.attribute].meta) return std::nullopt;
  const double base = value->base + charge.magnitude;
  const double floor = std::isfinite(value->min) ? value->min : 0;
  if (std::min(base, Modified(pack, owner, charge.attribute, base)) >= floor - kCostTolerance)
    return std::nullopt;
  return refuse(absl::StrCat("it costs ", -charge.magnitude, " ", name, ", and there is ",
                             std::min(value->base, value->current) - floor, " to spend"));
}

// Gives the charges, which are then paid exactly as they were checked.
OrRefusal<Writes> Check(Transaction& txn, const Entity& owner, AbilityId ability,
                        const Frame& frame) {
  if (MaybeRefusal refusal = CheckCooldown(txn, owner, ability)) return *std::move(refusal);
  OrRefusal<Writes> items = ItemizeCost(txn, owner, txn.pack.abilities[ability], frame);
  if (!items.ok()) return items;
  Writes charges = SumByAttribute(txn.pack, owner, *items);
  for (const AttributeWrite& charge : charges) {
    if (MaybeRefusal refusal = CheckAffordable(txn.pack, owner, charge)) return *std::move(refusal);
  }
  return charges;
}

// A cooldown that comes to nothing, or that a rule keeps off, is no obstacle.
MaybeRefusal StartCooldown(Transaction& txn, Entity& owner, const Ability& def,
                           const Frame& frame) {
  if (!def.cooldown_effect) return std::nullopt;
  Spec spec{*def.cooldown_effect, owner.id(), frame.level};
  if (def.cooldown) {
    const OrRefusal<double> seconds = txn.evaluate.Number(*def.cooldown, frame);
    if (!seconds.ok()) return seconds.refusal();
    const OrRefusal<Time> duration = CheckedTime(std::max(*seconds, 0.0), "cooldown", Time(0));
    if (!duration.ok()) return duration.refusal();
    if (*duration == Time(0)) return std::nullopt;
    spec.duration = *duration;
  }
  MaybeRefusal refusal = ApplyEffect(txn, owner, spec);
  return refusal && refusal->IsFault() && refusal->reason != Reason::kInvalidTime ? refusal
                                                                                  : std::nullopt;
}

MaybeRefusal Pay(Transaction& txn, Entity& owner, const Ability& def, const Frame& frame,
                 const Writes& charges) {
  if (def.cost_effect) {
    MaybeRefusal refusal = ApplyEffect(txn, owner,
                                       {.effect = *def.cost_effect,
                                        .source = owner.id(),
                                        .level = frame.level,
                                        .writes = &charges});
    if (refusal && !refusal->IsFault()) refusal->reason = Reason::kCost;
    return refusal;
  }
  for (const AttributeWrite& charge : charges) {
    if (MaybeRefusal refusal = WriteAttribute(txn, owner, charge)) return refusal;
  }
  return std::nullopt;
}

}  // namespace

MaybeRefusal CheckCommit(Transaction& txn, const Entity& owner, AbilityId ability,
                         const Frame& frame) {
  const OrRefusal<Writes> charges = Check(txn, owner, ability, frame);
  return charges.ok() ? MaybeRefusal() : charges.refusal();
}

MaybeRefusal Commit(Transaction& txn, Entity& owner, AbilityId ability, const Frame& frame) {
  const OrRefusal<Writes> charges = Check(txn, owner, ability, frame);
  if (!charges.ok()) return charges.refusal();
  const Ability& def = txn.pack.abilities[ability];
  const Transaction::Savepoint savepoint = txn.Mark();
  MaybeRefusal refusal = StartCooldown(txn, owner, def, frame);
  if (!refusal) refusal = Pay(txn, owner, def, frame, *charges);
  if (refusal) txn.RollBack(savepoint);
  return refusal;
}

}  // namespace arbiter::engine
