// Rebuilds a world from the records that save.h wrote.

#ifndef ARBITER_ENGINE_STORAGE_LOAD_H_
#define ARBITER_ENGINE_STORAGE_LOAD_H_

#include <memory>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "arbiter/internal/stored_state.pb.h"
#include "engine/rules/world/world.h"

namespace arbiter::engine {

// The entities can be in any order. Records that do not fit the pack or each other give DATA_LOSS.
absl::StatusOr<std::unique_ptr<World>> LoadWorld(std::shared_ptr<const Pack> pack,
                                                 const internal::StoredCounters& counters,
                                                 absl::Span<const internal::StoredEntity> entities,
                                                 const BudgetLimits& limits = {});

// Adds entities that refer to each other, or to the world's. After an error, the caller rolls back.
absl::Status LoadEntities(WorldState& state, absl::Span<const internal::StoredEntity> entities);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STORAGE_LOAD_H_
