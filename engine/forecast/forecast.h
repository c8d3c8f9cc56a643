// What an entity's abilities predictably do, so that a client can show it without knowing the
// rules.
//
// A forecast has only what is sure to happen during an accepted command, and depends on nothing but
// the grant, and the attributes and effects that the entity's player may see. The rest is left out,
// and the client shows it when its events arrive.

#ifndef ARBITER_ENGINE_FORECAST_FORECAST_H_
#define ARBITER_ENGINE_FORECAST_FORECAST_H_

#include "arbiter/v1/forecast.pb.h"
#include "engine/model/world_state.h"

namespace arbiter::engine {

v1::Forecast Forecast(const WorldState& state, const Entity& entity);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORECAST_FORECAST_H_
