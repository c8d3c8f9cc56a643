// Brings the entities of a parcel into a world.
//
// They appear as they left, with new handles, and join the world's experience. Then the time that
// they were on the way passes for them alone, at that one instant of the world's: what came due
// meanwhile runs, in order.

#ifndef ARBITER_ENGINE_TRANSIT_ARRIVAL_H_
#define ARBITER_ENGINE_TRANSIT_ARRIVAL_H_

#include "arbiter/v1/stored_state.pb.h"
#include "engine/world/world.h"

namespace arbiter::engine {

// The parcel must be of the world's pack, and the world must have caught up. A refusal means that
// nothing changed. `cause` does not complete.
MaybeRefusal Arrive(World& world, const v1::StoredLanding& landing, RequestId cause);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_TRANSIT_ARRIVAL_H_
