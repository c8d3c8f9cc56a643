#include "engine/transit/identity.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "engine/storage/walk.h"

namespace arbiter::engine {
namespace {

const Entity* FindKnown(const WorldState& state, const internal::StoredEntity& record) {
  const std::optional<ArchetypeId> archetype =
      state.pack().catalog.archetypes.Find(record.archetype());
  if (record.has_departed_at_us()) {
    if (!record.elsewhere()) return nullptr;
    const Entity* present = state.FindPresent(record.id());
    if (present != nullptr && present->archetype() == archetype) return present;
  }
  return state.FindElsewhere(record.id(), archetype);
}

void SortWatched(auto& row) {
  auto& watched = *row.mutable_watched();
  std::ranges::sort(watched);
  watched.erase(std::ranges::unique(watched).begin(), watched.end());
}

}  // namespace

void ResolveIdentities(const WorldState& state, std::vector<internal::StoredEntity>& entities) {
  absl::flat_hash_map<uint64_t, uint64_t> known;
  for (const internal::StoredEntity& record : entities) {
    if (const Entity* entity = FindKnown(state, record))
      known[record.serial()] = static_cast<uint64_t>(entity->id());
  }
  if (known.empty()) return;
  std::erase_if(entities, [&](const internal::StoredEntity& record) {
    return record.has_departed_at_us() && known.contains(record.serial());
  });
  for (internal::StoredEntity& record : entities) {
    ReplaceSerials(record, [&](uint64_t serial) {
      const auto found = known.find(serial);
      return found == known.end() ? serial : found->second;
    });
    ForEachPart<internal::StoredEffect>(
        record, [](internal::StoredEffect& effect) { SortWatched(effect); });
    ForEachPart<internal::StoredRun::Branch>(
        record, [](internal::StoredRun::Branch& branch) { SortWatched(branch); });
  }
}

}  // namespace arbiter::engine
