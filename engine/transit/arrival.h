// Brings the entities of a parcel into a world.
//
// The entities appear as they left, with new handles, and join the world's experience. Then their
// time in transit passes for them alone, while the world's clock stands still: timers that came due
// in transit run, in order.

#ifndef ARBITER_ENGINE_TRANSIT_ARRIVAL_H_
#define ARBITER_ENGINE_TRANSIT_ARRIVAL_H_

#include "arbiter/internal/stored_state.pb.h"
#include "engine/rules/world/world.h"

namespace arbiter::engine {

// The parcel must use the world's pack, and the world must have no timers due. After a refusal
// nothing has changed. The request `cause` is not completed.
MaybeRefusal Arrive(World& world, const internal::StoredLanding& landing, RequestId cause);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_TRANSIT_ARRIVAL_H_
