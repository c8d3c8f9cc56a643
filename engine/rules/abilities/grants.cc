#include "engine/rules/abilities/grants.h"

#include <utility>

#include "engine/rules/abilities/activation.h"
#include "engine/rules/effects/active_effect.h"
#include "engine/rules/entities/tags_and_grants.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {

OrRefusal<Handle> GrantAbility(Transaction& txn, Entity& owner, const Grant& grant, bool once,
                               bool awaited) {
  if (once) return ActivateOnce(txn, owner, grant, {.awaited = awaited});
  const Handle handle = AddGrant(txn, owner, grant);
  Propagate(txn);
  return handle;
}

OrRefusal<Handle> ActivateOnce(Transaction& txn, Entity& owner, const Grant& grant,
                               Activation activation) {
  const Transaction::Savepoint savepoint = txn.Mark();
  const Handle handle = activation.grant = AddGrant(txn, owner, grant);
  activation.ability = grant.ability;
  // Drop the grant's signal, which could start the ability a second time.
  txn.pending.signals.clear();
  Propagate(txn);
  if (MaybeRefusal refusal = Activate(txn, owner, activation)) {
    txn.RollBack(savepoint);
    return *std::move(refusal);
  }
  RetireGrant(txn, owner, handle);
  Propagate(txn);
  return handle;
}

void SetLevel(Transaction& txn, Entity& entity, const LevelChange& change) {
  txn.budget.Spend(entity.ScanCost());
  const auto is_grant = [&](const Grant& grant) {
    return (grant.key == change.handle || grant.ability == change.ability) &&
           grant.level != change.level;
  };
  for (const Handle handle : entity.grants().KeysWhere(is_grant)) {
    txn.state.Edit<Grant>(entity, handle, [&](Grant& grant) { grant.level = change.level; });
    txn.Emit(&entity, GrantChanged{*entity.grants().Find(handle)});
    txn.Touched(entity, kAbilitiesAspect);
  }
  Propagate(txn);

  const auto is_effect = [&](const ActiveEffect& effect) {
    return (effect.key == change.handle || effect.effect == change.effect) &&
           effect.level != change.level;
  };
  for (const Handle handle : entity.effects().KeysWhere(is_effect)) {
    if (entity.effects().Find(handle) != nullptr)
      Revise(txn, entity, handle, [&](ActiveEffect& effect) { effect.level = change.level; });
  }
}

}  // namespace arbiter::engine
