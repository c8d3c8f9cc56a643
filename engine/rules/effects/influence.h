// What a lasting effect does to its target while it is present and not inhibited. The caller of
// these functions propagates.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_INFLUENCE_H_
#define ARBITER_ENGINE_RULES_EFFECTS_INFLUENCE_H_

#include "absl/types/span.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Rebuilds each attribute that `def` modifies. Returns the first refusal, having tried them all.
MaybeRefusal RecomputeModified(Transaction& txn, Entity& target, const Effect& def);

// Gives the target the effect's abilities, tags and cues.
void ApplyEffectGrants(Transaction& txn, Entity& target, const ActiveEffect& effect);
// Adds only the effect's cues, which is the last step of ApplyEffectGrants.
void AddCues(Transaction& txn, Entity& target, const ActiveEffect& effect);
// Undoes ApplyEffectGrants and removes the effect's modifiers. Call once the row is gone or
// inhibited.
void RemoveEffectGrants(Transaction& txn, Entity& target, const ActiveEffect& effect);
// The same for many rows that are gone, in time that grows only with their number. It skips those
// that were inhibited.
void RemoveAllEffectGrants(Transaction& txn, Entity& target,
                           absl::Span<const ActiveEffect> effects);

// Recomputes the effect's lasting modifiers. A modifier that fails is reported, and keeps its last
// value.
void RefreshModifiers(Transaction& txn, Entity& target, Handle handle);

// Records which entities the effect's modifiers and conditions read, so that it tracks them.
void UpdateDependencies(Transaction& txn, Entity& target, Handle handle);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_INFLUENCE_H_
