// An entity's position, ownership and properties. The caller of these functions propagates any
// changes.

#ifndef ARBITER_ENGINE_RULES_ENTITIES_PLACEMENT_H_
#define ARBITER_ENGINE_RULES_ENTITIES_PLACEMENT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// The values that a spawn or a `modify` sets. Unset fields are left unchanged.
struct Settings {
  std::optional<Position> position;
  std::optional<Position> facing;  // Of length 1.
  std::optional<EntityId> owner;
  std::optional<uint32_t> team;
  std::optional<Time> lifespan;
  std::vector<Property> properties;
  std::optional<bool> offline;
  std::optional<std::string> player;  // Defaults to the player of a new owner.
  std::optional<Visibility> visible_to;
  std::optional<Replication> replication;
  std::optional<Shape> shape;
};

Settings ReadSettings(const WorldState& state, Reader& read, const SettingFormulas& formulas);

// A position, facing or shape is applied to the entity's body, if it has one.
void Modify(Transaction& txn, Entity& entity, const Settings& settings);

// Like Modify, for a spawning entity. The single Spawned event that follows reports the result.
void Initialize(Transaction& txn, Entity& entity, const Settings& settings);

// First ends any other possession that either entity is in. A refusal means that nothing changed.
MaybeRefusal Possess(Transaction& txn, Entity& entity, Entity& body);
// Detaches the entity from its body, if it has one. The body then belongs to no player.
void Unpossess(Transaction& txn, Entity& entity);
// For an entity whose body is leaving the world.
void LoseBody(Transaction& txn, Entity& entity);

void ChangeTies(Transaction& txn, Entity& entity, absl::FunctionRef<void(Placement&)> change);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ENTITIES_PLACEMENT_H_
