// Has time pass for some entities, while it stands still for the rest of their world.

#ifndef ARBITER_ENGINE_TRANSIT_LOST_TIME_H_
#define ARBITER_ENGINE_TRANSIT_LOST_TIME_H_

#include "engine/world/world.h"

namespace arbiter::engine {

// It passes for their lifespans, and for their effects on the world's clock but those with
// `transfer: pause`. It goes from one timer to the next, so none is ever overdue and each runs as
// it would have. After 10,000 such moments the rest does not count.
void MakeUpTime(World& world, const EntityList& entities, Time lost, RequestId cause);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_TRANSIT_LOST_TIME_H_
