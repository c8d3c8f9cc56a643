// Keeps references to an entity (as source, owner or target) valid when either end changes worlds.
//
// Rows refer to entities by serial number, and each world has its own numbering. Across worlds, an
// entity is known by its ID and its archetype. A despawned entity is gone, even if its ID is
// reused.

#ifndef ARBITER_ENGINE_TRANSIT_IDENTITY_H_
#define ARBITER_ENGINE_TRANSIT_IDENTITY_H_

#include <vector>

#include "arbiter/internal/stored_state.pb.h"
#include "engine/model/world_state.h"

namespace arbiter::engine {

// `entities` are the records of an arrival, with serial numbers that are new to the world. A
// traveller that the world still remembers gets its old number back. A departed copy of an entity
// that the world has, or remembers, is dropped in favour of the world's own.
void ResolveIdentities(const WorldState& state, std::vector<internal::StoredEntity>& entities);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_TRANSIT_IDENTITY_H_
