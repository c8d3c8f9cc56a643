// Grants made directly by commands and steps, and the levels of grants and effects.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_GRANTS_H_
#define ARBITER_ENGINE_RULES_ABILITIES_GRANTS_H_

#include <optional>

#include "engine/rules/abilities/checks.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// With `once`, also activates the ability and revokes the grant when the run ends. In that case a
// refusal means that nothing changed.
OrRefusal<Handle> GrantAbility(Transaction& txn, Entity& owner, const Grant& grant, bool once,
                               bool awaited = false);

// Like GrantAbility with `once`, for an activation that has an aim or values.
OrRefusal<Handle> ActivateOnce(Transaction& txn, Entity& owner, const Grant& grant,
                               Activation activation);

// Exactly one of the first three is set.
struct LevelChange {
  std::optional<EffectId> effect;
  std::optional<AbilityId> ability;
  Handle handle = Handle::kNone;
  double level = 1;
};
void SetLevel(Transaction& txn, Entity& entity, const LevelChange& change);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_GRANTS_H_
