// Starts and ends runs of abilities. The checks come in Unreal's order, and the first to fail gives
// the reason: granted, cooldown, cost, blocked, missing tags, already running.

#ifndef ARBITER_ENGINE_ABILITIES_ACTIVATION_H_
#define ARBITER_ENGINE_ABILITIES_ACTIVATION_H_

#include "engine/state/transaction.h"

namespace arbiter::engine {

struct Activation {
  AbilityId ability{};
  EntityList targets;
  EventPayload event;
  bool awaited = false;  // Whether the transaction's request completes only when the run ends.
};

// Runs the ability up to its first wait. A refusal means that nothing changed.
MaybeRefusal Activate(Transaction& txn, Entity& owner, const Activation& activation);

// A run that has already ended is ignored.
void EndRun(Transaction& txn, Entity& owner, Handle handle, const Completion& completion);
void EndRunsOf(Transaction& txn, Entity& owner, AbilityId ability, Ending ending);

// What an ability's formulas see. It refers to `run`, which must not be a row of the owner.
Frame FrameOf(Run& run, const Entity& owner);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_ABILITIES_ACTIVATION_H_
