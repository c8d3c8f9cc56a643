// What an instant effect does once, and a periodic one on each tick.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_EXECUTION_H_
#define ARBITER_ENGINE_RULES_EFFECTS_EXECUTION_H_

#include "engine/rules/effects/spec.h"

namespace arbiter::engine {

// Makes the modifiers' writes, or else the `given` ones, in order; runs `on_execute`; and fires the
// cues. A refusal means that nothing changed. `effect` must not be a row of the target, which steps
// may change.
MaybeRefusal ExecuteEffect(Transaction& txn, Entity& target, const ActiveEffect& effect,
                           const Writes* given = nullptr, double fraction = 1);

// Executes an active effect, unless it is gone or inhibited. A tick that fails is reported and
// skipped.
void Tick(Transaction& txn, Entity& target, Handle handle, double fraction = 1);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_EXECUTION_H_
