// Checks what an ability is aimed at.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_TARGETING_H_
#define ARBITER_ENGINE_RULES_ABILITIES_TARGETING_H_

#include <string_view>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// The first tag that fails gives kBlocked or kMissingTags. `whose` ends its message.
MaybeRefusal CheckForbidden(const Pack& pack, AbilityId ability, const Entity& entity,
                            const TagRequirement& tags, std::string_view whose);
MaybeRefusal CheckRequired(const Pack& pack, AbilityId ability, const Entity& entity,
                           const TagRequirement& tags, std::string_view whose);
// CheckForbidden and CheckRequired together. Passes if there is no entity.
MaybeRefusal CheckTags(const WorldState& state, AbilityId ability, EntityId entity,
                       const TagRequirement& tags, std::string_view whose);

// Checks the tags of each of the frame's targets or, if it has none, of its event's target.
MaybeRefusal CheckTargetTags(const Transaction& txn, AbilityId ability, const Frame& frame);

// Checks the ability's `targeting`, if it has any.
MaybeRefusal CheckTargeting(const Transaction& txn, AbilityId ability, const Frame& frame);

// Refuses a player's aim that exceeds what `targeting` allows: by default, one target.
MaybeRefusal CheckPlayerAim(const Pack& pack, AbilityId ability, const CastTerms* terms,
                            const Aim& aim);
// The most targets that a player may give. `terms` may be null.
uint32_t PlayerTargets(const Ability& def, const CastTerms* terms);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_TARGETING_H_
