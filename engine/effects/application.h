// Applies an effect to an entity, in Unreal's order:
//
//   immunity, caller values and snapshots, `apply_if`, `remove_when`, `chance`, a full stack;
//   then the execution or the new stack; then `removes`, `on_apply`, and the tick on application.

#ifndef ARBITER_ENGINE_EFFECTS_APPLICATION_H_
#define ARBITER_ENGINE_EFFECTS_APPLICATION_H_

#include "engine/effects/spec.h"
#include "engine/state/transaction.h"

namespace arbiter::engine {

// A refusal means that nothing changed, except for a roll and what a full stack does.
MaybeRefusal ApplyEffect(Transaction& txn, Entity& target, const Spec& spec);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_EFFECTS_APPLICATION_H_
