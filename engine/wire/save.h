// Writes the engine's state as records. load.h reads them back.

#ifndef ARBITER_ENGINE_WIRE_SAVE_H_
#define ARBITER_ENGINE_WIRE_SAVE_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "arbiter/v1/stored_state.writer.h"
#include "engine/state/world_state.h"

namespace arbiter::engine {

// The format version that every stored record carries.
inline constexpr uint32_t kStoredFormat = 1;
inline constexpr std::string_view kCountdownClock = "countdown";

void Save(const Counters& counters, v1::StoredCounters& out);
void Save(const Entity& entity, const Pack& pack, const Writer<v1::StoredEntity>& out);
void Save(const Entity& entity, const Pack& pack, v1::StoredEntity& message);
// Departed ones too, in order of serial number.
std::vector<v1::StoredEntity> SaveEntities(const WorldState& state);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WIRE_SAVE_H_
