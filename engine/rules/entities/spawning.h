// Brings entities into a world and takes them out.

#ifndef ARBITER_ENGINE_RULES_ENTITIES_SPAWNING_H_
#define ARBITER_ENGINE_RULES_ENTITIES_SPAWNING_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "engine/rules/entities/placement.h"

namespace arbiter::engine {

struct SpawnParams {
  std::string_view id;  // If empty, one is made from the archetype's name.
  std::optional<ArchetypeId> archetype;
  Settings settings;
  const Archetype* extras = nullptr;  // What the spawner adds to the archetype.
};

// In order: settings, attributes, tags, abilities, effects, ability sets. Then the starting bases
// are bounded, and `on_grant` abilities start. A starting effect that is refused is reported, and
// the entity spawns without it. A refusal means that nothing changed.
OrRefusal<EntityId> Spawn(Transaction& txn, const SpawnParams& params);

// Cancels the entity's abilities. Its effects just stop: no hooks run for them. No steps may be
// running.
void Despawn(Transaction& txn, Entity& entity);
// The last step of Despawn, for several entities at once: all are frozen before any rule is
// notified. No request may be waiting for them, and none may be the body of an entity that stays.
// `elsewhere` is whether they go to another world.
void TakeOutOfWorld(Transaction& txn, absl::Span<Entity* const> entities, bool elsewhere);

// Why the world cannot take an entity with this ID, if it cannot. An empty ID counts as free.
MaybeRefusal CheckVacancy(const WorldState& state, std::string_view id);
// An ID that is free, made from the archetype's name.
std::string NewId(WorldState& state, std::optional<ArchetypeId> archetype);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ENTITIES_SPAWNING_H_
