#include "engine/effects/active_effect.h"

#include <utility>

#include "engine/attributes/current_value.h"
#include "engine/effects/execution.h"
#include "engine/effects/spec.h"
#include "engine/state/holdings.h"

namespace arbiter::engine {
namespace {

// Rounding a period such as 2/3 s can push the last tick just past the end. Unreal allows this
// much.
constexpr Time kLastTickTolerance{100};

void RecomputeOrReport(Transaction& txn, Entity& target, EffectId effect) {
  if (const MaybeRefusal refusal = RecomputeModified(txn, target, txn.pack.effects[effect])) {
    txn.Report(target, txn.pack.Name(effect), *refusal);
  }
}

// The reverse of Bestow, once the row is gone or inhibited.
void Withdraw(Transaction& txn, Entity& target, const ActiveEffect& effect) {
  const Effect& def = txn.pack.effects[effect.effect];
  RecomputeOrReport(txn, target, effect.effect);
  ReleaseTags(txn, target, def.grants_tags);
  if (!def.grants_abilities.empty()) RevokeGrantsOf(txn, target, effect.key);
  FireCues(txn, target, effect, CuePhase::kRemoved);
}

void Inhibit(Transaction& txn, Entity& target, ActiveEffect effect) {
  effect.inhibited = true;
  txn.state.Put(target, effect);
  AnnounceChange(txn, target, effect.key);
  Withdraw(txn, target, effect);
  txn.Settle();
}

void Resume(Transaction& txn, Entity& target, ActiveEffect effect) {
  const Effect& def = txn.pack.effects[effect.effect];
  effect.inhibited = false;
  if (def.period && def.period_on_resume != Effect::Resume::kKeep) {
    effect.tick = txn.state.NewTimer(txn.state.now() + effect.period);
  }
  txn.state.Put(target, effect);
  AnnounceChange(txn, target, effect.key);
  RefreshModifiers(txn, target, effect.key);
  RecomputeOrReport(txn, target, effect.effect);
  Bestow(txn, target, effect);
  txn.Settle();
  if (def.period && def.period_on_resume == Effect::Resume::kTick) Tick(txn, target, effect.key);
}

// `stacks` must be fewer than it has.
void LoseStacks(Transaction& txn, Entity& target, Handle handle, uint32_t stacks) {
  txn.state.Edit<ActiveEffect>(target, handle,
                               [&](ActiveEffect& effect) { effect.stacks -= stacks; });
  AnnounceChange(txn, target, handle);
  RefreshModifiers(txn, target, handle);
  RecomputeOrReport(txn, target, target.effects().Find(handle)->effect);
  txn.Settle();
  CheckConditions(txn, target, handle);
}

// A condition that fails is reported, and leaves things as they are.
bool Test(Transaction& txn, const Entity& target, const ActiveEffect& effect,
          const std::optional<Formula>& condition, bool as_it_is) {
  if (!condition) return as_it_is;
  const OrRefusal<bool> result = txn.evaluate.Boolean(*condition, FrameOf(effect, target));
  if (result.ok()) return *result;
  txn.Report(target, txn.pack.Name(effect.effect), result.refusal());
  return as_it_is;
}

}  // namespace

MaybeRefusal RecomputeModified(Transaction& txn, Entity& target, const Effect& def) {
  if (!def.modifiers_last()) return std::nullopt;
  MaybeRefusal first;
  for (const Modifier& modifier : def.modifiers) {
    MaybeRefusal refusal = Recompute(txn, target, modifier.attribute);
    if (!first) first = std::move(refusal);
  }
  return first;
}

void Bestow(Transaction& txn, Entity& target, const ActiveEffect& effect) {
  const Effect& def = txn.pack.effects[effect.effect];
  // Grants come first, so that an ability which its own effect's tag triggers is triggered once.
  for (const AbilityGrant& grant : def.grants_abilities) {
    const OrRefusal<double> level = txn.evaluate.Number(grant.level, FrameOf(effect, target));
    if (level.ok()) {
      GrantAbility(txn, target, grant.ability, *level, effect.key);
    } else {
      txn.Report(target, txn.pack.Name(effect.effect), level.refusal());
    }
  }
  HoldTags(txn, target, def.grants_tags);
  FireCues(txn, target, effect, CuePhase::kAdded);
}

void RefreshModifiers(Transaction& txn, Entity& target, Handle handle) {
  const ActiveEffect* effect = target.effects().Find(handle);
  if (effect == nullptr || effect->inhibited) return;
  const Effect& def = txn.pack.effects[effect->effect];
  if (!def.modifiers_last()) return;
  const std::string& name = txn.pack.Name(effect->effect);
  const Budget::Link link(txn.budget, name);

  Magnitudes magnitudes = effect->magnitudes;
  for (size_t i = 0; i < def.modifiers.size(); ++i) {
    if (target.attributes().Find(def.modifiers[i].attribute) == nullptr) continue;
    const OrRefusal<double> magnitude =
        txn.evaluate.Number(def.modifiers[i].value, FrameOf(*effect, target));
    if (magnitude.ok()) {
      magnitudes[i] = *magnitude;
    } else {
      txn.Report(target, name, magnitude.refusal());
    }
  }
  if (magnitudes == effect->magnitudes) return;

  const auto swap_in = [&](ActiveEffect& row) { std::swap(row.magnitudes, magnitudes); };
  txn.state.Edit<ActiveEffect>(target, handle, swap_in);
  if (const MaybeRefusal refusal = RecomputeModified(txn, target, def)) {
    txn.Report(target, name, *refusal);
    txn.state.Edit<ActiveEffect>(target, handle, swap_in);
    RecomputeModified(txn, target, def);
  }
}

void AnnounceChange(Transaction& txn, Entity& target, Handle handle) {
  const ActiveEffect& effect = *target.effects().Find(handle);
  txn.Emit(&target, EffectChanged{{effect, txn.state.Find(effect.source)}});
  txn.Touched(target, kEffectsAspect);
}

void CheckConditions(Transaction& txn, Entity& target, Handle handle) {
  const ActiveEffect* effect = target.effects().Find(handle);
  if (effect == nullptr) return;
  const Effect& def = txn.pack.effects[effect->effect];
  if (!def.remove_when && !def.active_while) return;
  const Budget::Link link(txn.budget, txn.pack.Name(effect->effect));
  if (txn.budget.exceeded()) return;

  if (Test(txn, target, *effect, def.remove_when, false)) {
    RemoveEffect(txn, target, handle, Removal::kEarly);
  } else if (Test(txn, target, *effect, def.active_while, !effect->inhibited) ==
             effect->inhibited) {
    (effect->inhibited ? Resume : Inhibit)(txn, target, *effect);
  }
}

void RemoveEffects(Transaction& txn, Entity& target, const EffectQuery& query,
                   std::optional<uint32_t> stacks, Handle spared) {
  if (!query.effect && query.tags.empty()) return;
  const auto matches = [&](const ActiveEffect& effect) {
    return effect.key != spared &&
           (effect.effect == query.effect ||
            txn.pack.catalog.tags.FirstMatch(txn.pack.effects[effect.effect].own_and_granted_tags,
                                             query.tags));
  };
  for (const Handle handle : target.effects().KeysWhere(matches)) {
    if (stacks == 0 || txn.budget.exceeded()) return;
    const ActiveEffect* effect = target.effects().Find(handle);
    if (effect == nullptr) continue;
    const Budget::Link link(txn.budget, txn.pack.Name(effect->effect));
    if (stacks && *stacks < effect->stacks) {
      LoseStacks(txn, target, handle, *stacks);
      return;
    }
    if (stacks) *stacks -= effect->stacks;
    RemoveEffect(txn, target, handle, Removal::kEarly);
  }
}

void RemoveEffect(Transaction& txn, Entity& target, Handle handle, Removal removal) {
  const ActiveEffect* row = target.effects().Find(handle);
  if (row == nullptr) return;
  const ActiveEffect effect = *row;
  txn.state.Erase<ActiveEffect>(target, handle);
  txn.Emit(&target, EffectRemoved{handle, effect.effect, removal == Removal::kExpired});
  txn.Touched(target, kEffectsAspect);
  if (!effect.inhibited) Withdraw(txn, target, effect);
  txn.Settle();

  if (removal == Removal::kWithoutHooks) return;
  const Effect& def = txn.pack.effects[effect.effect];
  const std::string& name = txn.pack.Name(effect.effect);
  txn.RunHook(removal == Removal::kExpired ? def.on_expire : def.on_remove, FrameOf(effect, target),
              name);
  txn.RunHook(def.on_end, FrameOf(effect, target), name);
}

void OnPeriod(Transaction& txn, Entity& target, Handle handle) {
  txn.state.Edit<ActiveEffect>(target, handle, [&](ActiveEffect& effect) {
    effect.tick = txn.state.NewTimer(effect.tick->due + effect.period);
  });
  Tick(txn, target, handle);
}

void OnExpiry(Transaction& txn, Entity& target, Handle handle) {
  const ActiveEffect& effect = *target.effects().Find(handle);
  if (effect.tick && effect.tick->due <= txn.state.now() + kLastTickTolerance) {
    // The expiry is still due, so it comes round again next.
    OnPeriod(txn, target, handle);
    return;
  }
  const std::optional<Stacking>& stacking = txn.pack.effects[effect.effect].stacking;
  const Stacking::Expiry policy = stacking ? stacking->expiry : Stacking::Expiry::kClear;
  if (policy == Stacking::Expiry::kClear ||
      (policy == Stacking::Expiry::kRemoveOne && effect.stacks == 1)) {
    RemoveEffect(txn, target, handle, Removal::kExpired);
    return;
  }
  txn.state.Edit<ActiveEffect>(target, handle, [&](ActiveEffect& row) {
    row.expiry = txn.state.NewTimer(txn.state.now() + row.duration);
  });
  if (policy == Stacking::Expiry::kRemoveOne) {
    LoseStacks(txn, target, handle, 1);
  } else {
    AnnounceChange(txn, target, handle);
    txn.Settle();
  }
}

}  // namespace arbiter::engine
