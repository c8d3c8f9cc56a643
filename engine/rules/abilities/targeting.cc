#include "engine/rules/abilities/targeting.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"

namespace arbiter::engine {
namespace {

Refusal Invalid(std::string message) {
  return {.reason = Reason::kInvalidTarget, .message = std::move(message)};
}

uint32_t AdjustedTargets(const CastTerms* terms, uint32_t most) {
  return static_cast<uint32_t>(std::min<double>(Adjusted(terms, Quantity::kMaxTargets, most),
                                                std::numeric_limits<uint32_t>::max()));
}

MaybeRefusal CheckCount(const std::string& name, const Targeting& targeting, const CastTerms* terms,
                        EntityList targets) {
  const uint32_t most = AdjustedTargets(terms, targeting.max_targets);
  const size_t count = targets.size();
  if (count < targeting.min_targets)
    return Invalid(
        absl::StrCat(name, " has ", count, " targets, and needs at least ", targeting.min_targets));
  if (count > most)
    return Invalid(absl::StrCat(name, " has ", count, " targets, and takes at most ", most));
  MakeSet(targets);
  return targets.size() == count ? MaybeRefusal()
                                 : Invalid(absl::StrCat(name, " was given one target twice"));
}

MaybeRefusal CheckRange(const Transaction& txn, const Formula& formula, const Frame& frame,
                        const EntityList& entities) {
  OrRefusal<double> range = txn.evaluate.Number(formula, frame);
  if (!range.ok()) return range.refusal();
  *range = Adjusted(frame.context->cast.get(), Quantity::kRange, *range);
  const std::optional<Position> from = txn.view.PositionOf(frame.self);
  const auto check = [&](const std::optional<Position>& to,
                         const std::string& what) -> MaybeRefusal {
    if (!from || !to)
      return Invalid(
          absl::StrCat(from ? what : Quoted(txn.view.NameOf(frame.self)), " has no position"));
    const double distance = Distance(*from, *to);
    return distance <= *range
               ? MaybeRefusal()
               : Invalid(absl::StrCat(what, " is ", distance, " away, and the range is ", *range));
  };
  for (const EntityId entity : entities) {
    if (MaybeRefusal refusal = check(txn.view.PositionOf(entity), Quoted(txn.view.NameOf(entity))))
      return refusal;
  }
  for (const SharedHit& hit : frame.aim->hits) {
    if (MaybeRefusal refusal = hit->location ? check(hit->location, "a hit") : std::nullopt)
      return refusal;
  }
  return std::nullopt;
}

// Explicit targets need not be those that were hit, and steps can reach both.
EntityList AllAimedAt(const Aim& aim) {
  EntityList entities = aim.targets;
  for (const SharedHit& hit : aim.hits) {
    if (hit->entity != EntityId::kNone) entities.push_back(hit->entity);
  }
  MakeSet(entities);
  return entities;
}

}  // namespace

MaybeRefusal CheckForbidden(const Pack& pack, AbilityId ability, const Entity& entity,
                            const TagRequirement& tags, std::string_view whose) {
  const auto held = absl::c_find_if(tags.forbidden, [&](TagId tag) { return entity.Has(tag); });
  if (held == tags.forbidden.end()) return std::nullopt;
  return Refusal{.reason = Reason::kBlocked,
                 .message = absl::StrCat(pack.Name(ability), " is blocked by the tag ",
                                         pack.Name(*held), whose)};
}

MaybeRefusal CheckRequired(const Pack& pack, AbilityId ability, const Entity& entity,
                           const TagRequirement& tags, std::string_view whose) {
  const auto lacked =
      absl::c_find_if_not(tags.required, [&](TagId tag) { return entity.Has(tag); });
  if (lacked == tags.required.end()) return std::nullopt;
  return Refusal{
      .reason = Reason::kMissingTags,
      .message = absl::StrCat(pack.Name(ability), " needs the tag ", pack.Name(*lacked), whose)};
}

MaybeRefusal CheckTags(const WorldState& state, AbilityId ability, EntityId entity,
                       const TagRequirement& tags, std::string_view whose) {
  const Entity* found = state.Find(entity);
  if (found == nullptr) return std::nullopt;
  if (MaybeRefusal refusal = CheckForbidden(state.pack(), ability, *found, tags, whose))
    return refusal;
  return CheckRequired(state.pack(), ability, *found, tags, whose);
}

MaybeRefusal CheckTargetTags(const Transaction& txn, AbilityId ability, const Frame& frame) {
  const TagRequirement& tags = txn.pack.abilities[ability].target;
  if (tags.forbidden.empty() && tags.required.empty()) return std::nullopt;
  for (const EntityId target :
       frame.aim->targets.empty() ? EntityList{frame.event->target} : AllAimedAt(*frame.aim)) {
    if (MaybeRefusal refusal = CheckTags(txn.state, ability, target, tags, " on its target"))
      return refusal;
  }
  return std::nullopt;
}

uint32_t PlayerTargets(const Ability& def, const CastTerms* terms) {
  return AdjustedTargets(terms, def.targeting ? def.targeting->player_targets : 1);
}

MaybeRefusal CheckPlayerAim(const Pack& pack, AbilityId ability, const CastTerms* terms,
                            const Aim& aim) {
  const uint32_t most = PlayerTargets(pack.abilities[ability], terms);
  const std::optional<Targeting>& targeting = pack.abilities[ability].targeting;
  const size_t hits = targeting ? targeting->player_hits : 0;
  if (aim.hits.size() > hits)
    return Invalid(absl::StrCat(pack.Name(ability), " takes ", hits, " hits from a player"));
  if (!targeting && most == 1 && aim.targets.size() > 1)
    return Invalid(absl::StrCat(pack.Name(ability),
                                " has no targeting, so it takes one target from a player"));
  // A hit must not reach more entities than the targets may.
  if ((targeting ? AllAimedAt(aim).size() : aim.targets.size()) > most)
    return Invalid(absl::StrCat(pack.Name(ability), " takes at most ", most,
                                " targets from a player; see its max_targets"));
  return std::nullopt;
}

MaybeRefusal CheckTargeting(const Transaction& txn, AbilityId ability, const Frame& frame) {
  const std::optional<Targeting>& targeting = txn.pack.abilities[ability].targeting;
  if (!targeting) return std::nullopt;
  const std::string& name = txn.pack.Name(ability);
  if (MaybeRefusal refusal =
          CheckCount(name, *targeting, frame.context->cast.get(), frame.aim->targets))
    return refusal;

  const EntityList entities = AllAimedAt(*frame.aim);
  if (MaybeRefusal refusal =
          targeting->range ? CheckRange(txn, *targeting->range, frame, entities) : std::nullopt)
    return refusal;
  if (targeting->filter == nullptr) return std::nullopt;
  for (const EntityId entity : entities) {
    const OrRefusal<bool> passes = txn.evaluate.Boolean(*targeting->filter, frame.With(entity));
    if (passes.ok() && *passes) continue;
    return Invalid(absl::StrCat(Quoted(txn.view.NameOf(entity)), " does not pass the filter of ",
                                name,
                                passes.ok() ? "" : absl::StrCat(": ", passes.refusal().message)));
  }
  return std::nullopt;
}

}  // namespace arbiter::engine
