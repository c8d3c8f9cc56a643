#include "engine/rules/abilities/input.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/rules/abilities/activation.h"
#include "engine/rules/abilities/queue.h"
#include "engine/rules/abilities/targeting.h"
#include "engine/rules/abilities/waits.h"
#include "engine/rules/steps/runner.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

Abilities BoundTo(const Transaction& txn, const Entity& owner, TagId input) {
  return owner.GrantedWhere([&](const Grant& grant) {
    return grant.input == input &&
           txn.pack.abilities[grant.ability].policy != Ability::Policy::kOnGrant;
  });
}

bool RepeatsWhileHeld(const Transaction& txn, AbilityId ability) {
  return txn.pack.abilities[ability].policy == Ability::Policy::kWhileHeld;
}

// A player's input does not wake the runs of server-only abilities.
Wakes HearFrom(bool player, Transaction& txn, const Entity& owner, InputAction action,
               std::optional<TagId> input = std::nullopt) {
  Wakes wakes = HearInput(txn, owner, action, input);
  std::erase_if(wakes, [&](const Wake& wake) {
    return player &&
           wake.owner->runs().Find(wake.run)->def().security == Ability::Security::kServerOnly;
  });
  return wakes;
}

// The `while_held` abilities that input started in this transaction, so they do not repeat in it.
struct StartedByInput {
  std::vector<std::pair<EntityId, AbilityId>> abilities;
};

MaybeRefusal StartByInput(Transaction& txn, Entity& owner, TagId input, Activation activation) {
  const Grant* grant = BestGrant(owner, activation.ability, input);
  if (grant == nullptr) return NotGranted(owner, txn.pack.Name(activation.ability));
  activation.grant = grant->key;
  activation.by_input = true;
  // An ability that repeats while held needs no queue.
  MaybeRefusal refusal = (RepeatsWhileHeld(txn, activation.ability) ? Activate : ActivateOrQueue)(
      txn, owner, activation);
  if (!refusal && RepeatsWhileHeld(txn, activation.ability))
    txn.Get<StartedByInput>().abilities.emplace_back(owner.id(), activation.ability);
  return refusal;
}

MaybeRefusal Press(Transaction& txn, Entity& owner, TagId input, const Aim& aim, bool by_player) {
  if (MaybeRefusal refusal = CheckInputAllowed(txn.pack, owner)) return refusal;
  Wakes wakes = HearFrom(by_player, txn, owner, InputAction::kPress, input);
  const Abilities bound = BoundTo(txn, owner, input);
  // A held input would otherwise be accepted with targets that can never be used.
  for (const AbilityId ability : bound) {
    MaybeRefusal refusal = by_player && RepeatsWhileHeld(txn, ability)
                               ? CheckPlayerAim(txn, owner, ability, aim)
                               : std::nullopt;
    if (refusal) return refusal;
  }
  Abilities idle;
  absl::c_copy_if(bound, std::back_inserter(idle),
                  [&](AbilityId ability) { return !owner.BusyWith(ability); });
  bool used = !wakes.empty() || absl::c_any_of(bound, [&](AbilityId ability) {
    return RepeatsWhileHeld(txn, ability);
  });

  // Hits are valid for one moment only, so a repeat cannot reuse an aim that has hits.
  txn.state.Put(owner,
                HeldInput{input, aim.hits.empty() ? aim.targets : EntityList{}, {}, by_player});
  txn.Touched(owner, kAbilitiesAspect);
  Propagate(txn);
  Resume(txn, std::move(wakes));
  MaybeRefusal first;
  for (const AbilityId ability : idle) {
    MaybeRefusal refusal =
        StartByInput(txn, owner, input,
                     {.ability = ability, .aim = aim, .awaited = true, .by_player = by_player});
    used |= !refusal;
    if (!first) first = std::move(refusal);
  }
  if (used) return std::nullopt;
  if (first) return first;
  return bound.empty() ? NotGranted(owner, absl::StrCat("an ability for ", txn.pack.Name(input)))
                       : AlreadyActive(txn.pack, bound.front());
}

// If the ability cannot start, adds the entities that the refusal depends on to `watched`.
void Repeat(Transaction& txn, Entity& owner, TagId input, AbilityId ability, EntityList& watched) {
  const Grant* grant = BestGrant(owner, ability, input);
  if (grant == nullptr || !RepeatsWhileHeld(txn, ability) || owner.BusyWith(ability) ||
      CheckInputAllowed(txn.pack, owner) ||
      absl::c_linear_search(txn.Get<StartedByInput>().abilities, std::pair(owner.id(), ability))) {
    return;
  }
  Activation activation{
      .ability = ability, .grant = grant->key, .by_player = owner.inputs().Find(input)->by_player};
  absl::c_copy_if(owner.inputs().Find(input)->targets, std::back_inserter(activation.aim.targets),
                  [&](EntityId id) { return txn.state.FindPresent(id) != nullptr; });
  EntityList read = activation.aim.targets;
  txn.view.set_log(&read);
  const bool can_start = Prepare(txn, owner, activation).ok();
  txn.view.set_log(nullptr);
  if (!can_start || StartByInput(txn, owner, input, activation))
    watched.insert(watched.end(), read.begin(), read.end());
}

void Release(Transaction& txn, Entity& owner, TagId input, bool by_player) {
  if (owner.inputs().Find(input) == nullptr) return;
  Wakes wakes = HearFrom(by_player, txn, owner, InputAction::kRelease, input);
  txn.state.Erase<HeldInput>(owner, input);
  txn.Touched(owner, kAbilitiesAspect);
  Propagate(txn);
  Resume(txn, std::move(wakes));
}

}  // namespace

MaybeRefusal OnInput(Transaction& txn, Entity& owner, InputAction action, TagId input,
                     const Aim& aim, bool by_player) {
  if (action == InputAction::kPress) return Press(txn, owner, input, aim, by_player);
  if (MaybeRefusal refusal = by_player && action == InputAction::kConfirm
                                 ? CheckInputAllowed(txn.pack, owner)
                                 : std::nullopt)
    return refusal;
  if (action == InputAction::kRelease) {
    Release(txn, owner, input, by_player);
  } else {
    Resume(txn, HearFrom(by_player, txn, owner, action));
  }
  return std::nullopt;
}

MaybeRefusal SendTargets(Transaction& txn, Entity& owner, std::optional<AbilityId> ability,
                         const Aim& aim, bool by_player) {
  if (MaybeRefusal refusal = by_player ? CheckInputAllowed(txn.pack, owner) : std::nullopt)
    return refusal;
  Wakes wakes = HearTargets(txn, owner, ability, aim);
  if (wakes.empty()) {
    return Refusal{
        .reason = Reason::kNotWaiting,
        .message = absl::StrCat(Quoted(owner.name()), " has no such ability waiting for targets")};
  }
  for (const Wake& wake : wakes) {
    Run run = *owner.runs().Find(wake.run);
    if (by_player && run.def().security == Ability::Security::kServerOnly)
      return NotForPlayers(txn.pack, run.ability, "aim");
    if (MaybeRefusal refusal =
            by_player ? CheckPlayerAim(txn.pack, run.ability, run.terms(), aim) : std::nullopt)
      return refusal;
    run.aim = aim;
    const Frame frame = FrameOf(run, owner);
    if (MaybeRefusal refusal = CheckTargetTags(txn, run.ability, frame)) return refusal;
    if (MaybeRefusal refusal = CheckTargeting(txn, run.ability, frame)) return refusal;
  }
  Resume(txn, std::move(wakes));
  return std::nullopt;
}

void RetryHeldInputs(Transaction& txn, Entity& owner) {
  // Only commands change which inputs are held.
  for (const TagId input : owner.inputs().KeysWhere([](const HeldInput&) { return true; })) {
    EntityList watched;
    for (const AbilityId ability : BoundTo(txn, owner, input))
      Repeat(txn, owner, input, ability, watched);
    watched.erase(std::ranges::remove(watched, owner.id()).begin(), watched.end());
    MakeSet(watched);
    if (watched != owner.inputs().Find(input)->watched)
      txn.state.Edit<HeldInput>(owner, input,
                                [&](HeldInput& held) { held.watched = std::move(watched); });
  }
}

}  // namespace arbiter::engine
