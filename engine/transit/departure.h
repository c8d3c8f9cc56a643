// Takes an entity out of its world, as a parcel that another can take in.
//
// Its body goes along, and so does what it owns, at any depth, that `follows_owner`. First, under
// the ordinary rules and with their hooks, it gives up what belongs to this world: its runs but the
// passive ones, its held inputs, the experience's sets, and the effects that end on a move or are
// tied to one who stays.

#ifndef ARBITER_ENGINE_TRANSIT_DEPARTURE_H_
#define ARBITER_ENGINE_TRANSIT_DEPARTURE_H_

#include <string>
#include <string_view>
#include <vector>

#include "arbiter/v1/stored_state.pb.h"
#include "engine/world/world.h"

namespace arbiter::engine {

// The travellers' IDs stay reserved until Unreserve. The request is left running, whatever the
// result.
OrRefusal<v1::StoredParcel> Depart(World& world, std::string_view entity, RequestId request);

// The parcel that Depart would make, of an entity that is no character. Nothing changes.
OrRefusal<v1::StoredParcel> CopyOut(World& world, std::string_view entity);

// The IDs of the travellers.
std::vector<std::string> NamesIn(const v1::StoredParcel& parcel);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_TRANSIT_DEPARTURE_H_
