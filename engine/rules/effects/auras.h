// Keeps each aura's effect on the entities inside the aura, and off all others.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_AURAS_H_
#define ARBITER_ENGINE_RULES_EFFECTS_AURAS_H_

#include "engine/rules/effects/restoration.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Whether a change to an entity could change who is in an aura.
bool MattersToAuras(const Transaction& txn, const Touch& touch);

// Updates the members of the entity's own auras, and its membership of every other aura.
void UpdateAuras(Transaction& txn, Entity& entity);

// Whether a change to an entity could let it have an aura's effect that it was refused.
bool MattersToAuraEffects(const Transaction& txn, const Touch& touch);

// Applies to the entity any missing effect of an aura that it is in.
void RestoreAuraEffects(Transaction& txn, Entity& entity, Restoration& restoration);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_AURAS_H_
