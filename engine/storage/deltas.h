// Brings a stored entity up to date with the deltas that were saved after it.

#ifndef ARBITER_ENGINE_STORAGE_DELTAS_H_
#define ARBITER_ENGINE_STORAGE_DELTAS_H_

#include "absl/types/span.h"
#include "arbiter/internal/stored_state.pb.h"

namespace arbiter::engine {

// `deltas` are oldest first, and their rows are moved from.
void ApplyDeltas(absl::Span<internal::EntityDelta* const> deltas, internal::StoredEntity& entity);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STORAGE_DELTAS_H_
