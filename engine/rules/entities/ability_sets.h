// Grants ability sets and takes them back, each as a unit.

#ifndef ARBITER_ENGINE_RULES_ENTITIES_ABILITY_SETS_H_
#define ARBITER_ENGINE_RULES_ENTITIES_ABILITY_SETS_H_

#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "engine/rules/effects/restoration.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// In order: attribute sets, tags, abilities, effects. A refusal means that nothing changed. An
// effect that is refused is reported, and the rest stay. For `kept`, see GainAttributes.
OrRefusal<Handle> GrantSet(Transaction& txn, Entity& entity, SetGrant grant,
                           absl::Span<const KeptAttribute> kept = {});

// The last two steps of GrantSet, also used for archetypes. Permanent if `giver` is kNone.
MaybeRefusal GiveAbilities(Transaction& txn, Entity& entity, const AbilitySet& given, Handle giver,
                           const Context& context);
void GiveEffects(Transaction& txn, Entity& entity, const AbilitySet& given, Handle giver,
                 const Context& context);

// Applies the effects that the entity's sets have had to withhold, where that is possible.
void RestoreSetEffects(Transaction& txn, Entity& entity, Restoration& restoration);

// Returns the attributes that were removed with the set. A handle whose grant is gone is ignored.
std::vector<KeptAttribute> RevokeSet(Transaction& txn, Entity& entity, Handle handle);

// Exactly one of the first three is set. Revoking by ability or by set removes only grants that no
// effect, set or equipment holds.
struct Revocation {
  std::optional<AbilityId> ability;
  std::optional<AbilitySetId> set;
  Handle handle = Handle::kNone;
  std::optional<EntityId> source_object;
};
void Revoke(Transaction& txn, Entity& entity, const Revocation& revocation);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ENTITIES_ABILITY_SETS_H_
