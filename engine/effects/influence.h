// What a lasting effect does to its target while it is there and not inhibited. These leave the
// settling to their caller.

#ifndef ARBITER_ENGINE_EFFECTS_INFLUENCE_H_
#define ARBITER_ENGINE_EFFECTS_INFLUENCE_H_

#include "engine/state/transaction.h"

namespace arbiter::engine {

// Rebuilds each attribute that `def` modifies. Returns the first refusal, having tried them all.
MaybeRefusal RecomputeModified(Transaction& txn, Entity& target, const Effect& def);

// Gives the target the effect's abilities, tags and cues.
void Bestow(Transaction& txn, Entity& target, const ActiveEffect& effect);
// The last part of that.
void AddCues(Transaction& txn, Entity& target, const ActiveEffect& effect);
// Takes those back, with its modifiers, once the row is gone or inhibited.
void Withdraw(Transaction& txn, Entity& target, const ActiveEffect& effect);

// Computes the effect's lasting modifiers again. One that fails is reported, and keeps its last
// value.
void RefreshModifiers(Transaction& txn, Entity& target, Handle handle);

// Notes which entities the effect's modifiers and conditions now read, so that it follows them.
void Rewatch(Transaction& txn, Entity& target, Handle handle);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_EFFECTS_INFLUENCE_H_
