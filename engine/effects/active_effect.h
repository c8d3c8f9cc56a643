// The life of a lasting effect after its application: following what it reads, being inhibited and
// resumed, losing stacks, expiring and being removed. A handle whose effect is gone is ignored.

#ifndef ARBITER_ENGINE_EFFECTS_ACTIVE_EFFECT_H_
#define ARBITER_ENGINE_EFFECTS_ACTIVE_EFFECT_H_

#include <cstdint>
#include <optional>

#include "engine/state/transaction.h"

namespace arbiter::engine {

// These three leave the settling to their caller.

// Rebuilds each attribute that `def` modifies. Returns the first refusal, having tried them all.
MaybeRefusal RecomputeModified(Transaction& txn, Entity& target, const Effect& def);
// Gives the target the effect's tags, abilities and cues.
void Bestow(Transaction& txn, Entity& target, const ActiveEffect& effect);
// Computes the effect's lasting modifiers again. One that fails is reported, and keeps its last
// value.
void RefreshModifiers(Transaction& txn, Entity& target, Handle handle);

// Tells watchers, and whatever reads the target's effects, that a row has changed.
void AnnounceChange(Transaction& txn, Entity& target, Handle handle);

// Removes, inhibits or resumes the effect, as its `remove_when` and `active_while` now say.
void CheckConditions(Transaction& txn, Entity& target, Handle handle);

// Removes the effects that match, oldest first: all of them, or so many stacks.
void RemoveEffects(Transaction& txn, Entity& target, const EffectQuery& query,
                   std::optional<uint32_t> stacks, Handle spared = Handle::kNone);

enum class Removal : uint8_t { kExpired, kEarly, kWithoutHooks };
void RemoveEffect(Transaction& txn, Entity& target, Handle handle, Removal removal);

// For the effect's two timers.
void OnPeriod(Transaction& txn, Entity& target, Handle handle);
void OnExpiry(Transaction& txn, Entity& target, Handle handle);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_EFFECTS_ACTIVE_EFFECT_H_
