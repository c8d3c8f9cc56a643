// Applies an effect to an entity, in Unreal's order:
//
//   immunity, caller values and snapshots, `apply_if`, `remove_when`, `chance`, reactions, a full
//   stack; then the execution or the new stack; then `removes`, `cancels`, `on_apply`, runs that
//   wait for it, and the tick on application.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_APPLICATION_H_
#define ARBITER_ENGINE_RULES_EFFECTS_APPLICATION_H_

#include "engine/rules/effects/spec.h"

namespace arbiter::engine {

// Returns the handle of a lasting effect. A refusal means that nothing changed, except for rolls,
// the overflow of a full stack, and runs that wait for an immunity. `writes` replace an instant
// effect's modifiers.
OrRefusal<Handle> ApplyEffect(Transaction& txn, Entity& target, const Spec& spec,
                              const Writes* writes = nullptr);

// Whether an immunity would block the spec. This check wakes no waiting runs.
bool IsImmune(Transaction& txn, Entity& target, const Spec& spec);

// A shortcut for applying an ability's own cooldown. Returns false, having done nothing, if it
// could stack or be stopped.
bool StartPlainCooldown(Transaction& txn, Entity& owner, EffectId cooldown, double level,
                        Time duration);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_APPLICATION_H_
