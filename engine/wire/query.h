// Computes a formula over a world, with entities going by name.

#ifndef ARBITER_ENGINE_WIRE_QUERY_H_
#define ARBITER_ENGINE_WIRE_QUERY_H_

#include <string_view>

#include "arbiter/v1/state.pb.h"
#include "engine/state/world_state.h"

namespace arbiter::engine {

// A formula that is wrong, or that has no value, gives a Value with `error` set.
v1::Value Query(const WorldState& state, std::string_view formula);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WIRE_QUERY_H_
