#include "engine/rules/effects/active_effect.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "engine/model/derived_state.h"
#include "engine/model/effect_time.h"
#include "engine/rules/abilities/waits.h"
#include "engine/rules/effects/claims.h"
#include "engine/rules/effects/execution.h"
#include "engine/rules/effects/influence.h"
#include "engine/rules/effects/spec.h"
#include "engine/rules/entities/tags_and_grants.h"
#include "engine/rules/steps/interpreter.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

// Brings the modifiers up to date with a row that has been resumed, or has new stacks or a new
// level.
void ReapplyModifiers(Transaction& txn, Entity& target, Handle handle) {
  AnnounceChange(txn, target, handle);
  RefreshModifiers(txn, target, handle);
  const EffectId effect = target.effects().Find(handle)->effect;
  txn.Report(target, txn.pack.Name(effect),
             RecomputeModified(txn, target, txn.pack.effects[effect]));
}

void Inhibit(Transaction& txn, Entity& target, ActiveEffect effect) {
  effect.inhibited = true;
  txn.state.Put(target, effect);
  AnnounceChange(txn, target, effect.key);
  RemoveEffectGrants(txn, target, effect);
  Propagate(txn);
}

void Resume(Transaction& txn, Entity& target, ActiveEffect effect) {
  const Effect& def = txn.pack.effects[effect.effect];
  effect.inhibited = false;
  if (def.period && def.period_on_resume != Effect::Resume::kKeep) {
    effect.tick =
        TimerIn(txn.pack, effect, effect.period, txn.state.moment(), txn.state.NewOrder());
  }
  txn.state.Put(target, effect);
  ReapplyModifiers(txn, target, effect.key);
  ApplyEffectGrants(txn, target, effect);
  Propagate(txn);
  if (def.period && def.period_on_resume == Effect::Resume::kTick) Tick(txn, target, effect.key);
}

// A condition that fails is reported, and leaves things as they are.
bool Test(Transaction& txn, const Entity& target, const ActiveEffect& effect,
          const std::optional<Formula>& condition, bool as_it_is) {
  if (!condition) return as_it_is;
  const OrRefusal<bool> result = txn.evaluate.Boolean(*condition, FrameOf(effect, target).Live());
  if (result.ok()) return *result;
  txn.Report(target, txn.pack.Name(effect.effect), result.refusal());
  return as_it_is;
}

void AnnounceRemoval(Transaction& txn, Entity& target, const ActiveEffect& effect,
                     const Removal& removal) {
  txn.Emit(&target,
           EffectRemoved{effect.key, effect.effect, removal.hooks == Removal::Hooks::kOnExpire,
                         std::string(removal.reason)});
}

// Deals with what outlasts a removed effect: grants that stay, and an aura that still gives it.
void HandOn(Transaction& txn, Entity& target, const ActiveEffect& effect, const Removal& removal) {
  InheritGrantsOf(txn, target, effect.key);
  if (effect.parent != RowRef{} && txn.state.auras().contains(effect.parent) &&
      removal.reason != "parent")
    txn.deferred.push_back({DeferredWork::Kind::kRestoreEffects, &target});
}

// Ends a removed effect's children, runs its hooks and wakes what waits for it.
void RunEnding(Transaction& txn, Entity& target, const ActiveEffect& effect,
               const Removal& removal) {
  const Effect& def = txn.pack.effects[effect.effect];
  EndChildren(txn, {target.id(), effect.key}, def.aura ? &effect : nullptr);
  if (removal.hooks == Removal::Hooks::kNone) return;
  if (!def.on_expire.empty() || !def.on_remove.empty() || !def.on_end.empty()) {
    const std::string& name = txn.pack.Name(effect.effect);
    Frame frame = FrameOf(effect, target);
    frame.reason = removal.reason;
    if (effect.expiry)
      frame.last_remaining =
          ToSeconds(std::max(TimeLeft(effect, *effect.expiry, txn.state.moment()), Time(0)));
    RunHook(txn, removal.hooks == Removal::Hooks::kOnExpire ? def.on_expire : def.on_remove, frame,
            name);
    RunHook(txn, def.on_end, frame, name);
  }
  AnnounceEffect(txn, target, effect, EffectMoment::kRemoved);
}

// Removing one effect rebuilds its attributes from all the others, so removing more than this one
// at a time would take most of a command's budget.
constexpr size_t kManyEffects = 1000;

// Removes those of the effects that no ability set has a claim on, as one change.
void RemoveTogether(Transaction& txn, Entity& target, absl::Span<const Handle> handles,
                    const Removal& removal) {
  std::vector<ActiveEffect> effects;
  for (const Handle handle : handles) {
    const ActiveEffect* effect = target.effects().Find(handle);
    if (effect != nullptr && ClaimsOn(target, handle) == 0) effects.push_back(*effect);
  }
  // The newest are at the end of the table, where erasing moves the fewest rows.
  for (const ActiveEffect& effect : std::views::reverse(effects))
    txn.state.Erase<ActiveEffect>(target, effect.key);
  for (const ActiveEffect& effect : effects) AnnounceRemoval(txn, target, effect, removal);
  txn.Touched(target, kEffectsAspect);
  RemoveAllEffectGrants(txn, target, effects);
  for (const ActiveEffect& effect : effects) HandOn(txn, target, effect, removal);
  Propagate(txn);
  for (const ActiveEffect& effect : effects) {
    const Budget::Link link(txn.budget, txn.pack.Name(effect.effect));
    if (txn.budget.exceeded()) return;
    RunEnding(txn, target, effect, removal);
  }
}

}  // namespace

void AnnounceChange(Transaction& txn, Entity& target, Handle handle) {
  const ActiveEffect& effect = *target.effects().Find(handle);
  txn.Emit(&target, EffectChanged{EffectSummary(effect)});
  txn.Touched(target, kEffectsAspect);
}

void CheckConditions(Transaction& txn, Entity& target, Handle handle) {
  UpdateDependencies(txn, target, handle);
  const ActiveEffect* effect = target.effects().Find(handle);
  if (effect == nullptr) return;
  const Effect& def = txn.pack.effects[effect->effect];
  if (!def.remove_when && !def.active_while) return;
  const Budget::Link link(txn.budget, txn.pack.Name(effect->effect));
  if (txn.budget.exceeded()) return;

  if (Test(txn, target, *effect, def.remove_when, false)) {
    RemoveEffect(txn, target, handle, {"condition"});
  } else if (Test(txn, target, *effect, def.active_while, !effect->inhibited) ==
             effect->inhibited) {
    (effect->inhibited ? Resume : Inhibit)(txn, target, *effect);
  }
}

void Revise(Transaction& txn, Entity& target, Handle handle,
            absl::FunctionRef<void(ActiveEffect&)> change) {
  txn.state.Edit<ActiveEffect>(target, handle, change);
  ReapplyModifiers(txn, target, handle);
  Propagate(txn);
  CheckConditions(txn, target, handle);
}

void RemoveEffects(Transaction& txn, Entity& target, absl::Span<const Handle> handles,
                   std::optional<uint32_t> stacks, const Removal& removal) {
  if (!stacks && handles.size() > kManyEffects) RemoveTogether(txn, target, handles, removal);
  for (const Handle handle : handles) {
    if (stacks == 0 || txn.budget.exceeded()) return;
    const ActiveEffect* effect = target.effects().Find(handle);
    if (effect == nullptr) continue;
    const Budget::Link link(txn.budget, txn.pack.Name(effect->effect));
    const bool is_named = handle == removal.named;
    const uint32_t claims = is_named ? 0 : ClaimsOn(target, handle);
    const uint32_t loose = is_named ? effect->stacks : LooseStacks(target, *effect);
    const uint32_t taken = std::min(loose, stacks.value_or(loose));
    if (stacks) *stacks -= taken;
    if (taken < loose) {
      Revise(txn, target, handle,
             [&](ActiveEffect& row) { SetStacks(row, loose - taken + claims, row.stacks); });
    } else if (claims == 0) {
      RemoveEffect(txn, target, handle, removal);
    } else if (taken > 0) {
      DropLooseStacks(txn, target, handle);
    }
  }
}

void DropLooseStacks(Transaction& txn, Entity& target, Handle handle) {
  const ActiveEffect before = *target.effects().Find(handle);
  ActiveEffect after = before;
  SetStacks(after, ClaimsOn(target, handle), before.stacks);
  RevertToGiver(txn, target, after);
  if (!before.inhibited && after.extra == nullptr) ReleaseTags(txn, target, before.extra_grants());
  Revise(txn, target, handle, [&](ActiveEffect& row) { row = std::move(after); });
}

void RemoveEffect(Transaction& txn, Entity& target, Handle handle, const Removal& removal) {
  const ActiveEffect* row = target.effects().Find(handle);
  if (row == nullptr) return;
  const ActiveEffect effect = *row;
  txn.state.Erase<ActiveEffect>(target, handle);
  AnnounceRemoval(txn, target, effect, removal);
  txn.Touched(target, kEffectsAspect);
  if (!effect.inhibited) RemoveEffectGrants(txn, target, effect);
  HandOn(txn, target, effect, removal);
  Propagate(txn);
  RunEnding(txn, target, effect, removal);
}

void EndChildren(Transaction& txn, const RowRef& parent, const ActiveEffect* aura) {
  for (const RowRef& child : txn.state.Children(parent)) {
    Entity& holder = *txn.state.Find(child.entity);
    const ActiveEffect* effect = holder.effects().Find(child.handle);
    if (effect == nullptr) continue;
    if (aura != nullptr && effect->effect == txn.pack.effects[aura->effect].aura->effect) {
      Linger(txn, child, *txn.state.Find(parent.entity), *aura);
    } else {
      RemoveEffects(txn, holder, {child.handle}, std::nullopt, {"parent"});
    }
  }
}

void Linger(Transaction& txn, const RowRef& child, const Entity& carrier,
            const ActiveEffect& aura) {
  Entity& member = *txn.state.Find(child.entity);
  if (member.effects().Find(child.handle)->expiry) return;
  const Frame frame = FrameOf(aura, carrier);
  Reader read(txn.evaluate, frame);
  const Time linger =
      read.GetTime(txn.pack.effects[aura.effect].aura->linger, "linger", Time(0)).value_or(Time(0));
  txn.Report(carrier, txn.pack.Name(aura.effect), read.refusal());
  if (linger == Time(0)) {
    RemoveEffects(txn, member, {child.handle}, std::nullopt, {"parent"});
    return;
  }
  Revise(txn, member, child.handle, [&](ActiveEffect& row) {
    row.duration = linger;
    row.expiry = TimerIn(txn.pack, row, linger, txn.state.moment(), txn.state.NewOrder());
  });
}

}  // namespace arbiter::engine
