// The entities that are in the middle of spawning or leaving the world.

#ifndef ARBITER_ENGINE_RULES_ENTITIES_PRESENCE_H_
#define ARBITER_ENGINE_RULES_ENTITIES_PRESENCE_H_

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

struct Presence {
  // The bases of spawning entities are not clamped until their starting effects are in place.
  absl::InlinedVector<const Entity*, 2> spawning;
  // A leaving entity cannot start abilities.
  const Entity* leaving = nullptr;
};

inline bool IsSpawning(const Transaction& txn, const Entity& entity) {
  const Presence* presence = txn.Find<Presence>();
  return presence != nullptr && absl::c_linear_search(presence->spawning, &entity);
}

inline bool IsLeaving(const Transaction& txn, const Entity& entity) {
  const Presence* presence = txn.Find<Presence>();
  return presence != nullptr && presence->leaving == &entity;
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ENTITIES_PRESENCE_H_
