// Advances time for some entities, while it stands still for the rest of their world.

#ifndef ARBITER_ENGINE_TRANSIT_LOST_TIME_H_
#define ARBITER_ENGINE_TRANSIT_LOST_TIME_H_

#include "engine/rules/world/world.h"

namespace arbiter::engine {

// The lost time applies to lifespans, and to effects on the world's clock except those with
// `transfer: pause`. Time advances from one timer to the next, so none is ever overdue and each
// runs as it would have. After 10,000 such steps the remaining time is discarded.
void MakeUpTime(World& world, const EntityList& entities, Time lost, RequestId cause);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_TRANSIT_LOST_TIME_H_
