// Brings entities into a world and takes them out.

#ifndef ARBITER_ENGINE_WORLD_SPAWNING_H_
#define ARBITER_ENGINE_WORLD_SPAWNING_H_

#include "engine/state/transaction.h"
#include "engine/world/command.h"

namespace arbiter::engine {

// In order: attributes, tags, abilities, effects; then the starting bases are bounded. A starting
// effect that is refused is reported, and the entity spawns without it. After a refusal, the caller
// rolls back.
MaybeRefusal Spawn(Transaction& txn, const SpawnCommand& command);

// Cancels the entity's abilities. Its effects just stop: no hooks run for them.
void Despawn(Transaction& txn, Entity& entity);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WORLD_SPAWNING_H_
