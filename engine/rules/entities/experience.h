// A world's experience, which is stored on its game entity.

#ifndef ARBITER_ENGINE_RULES_ENTITIES_EXPERIENCE_H_
#define ARBITER_ENGINE_RULES_ENTITIES_EXPERIENCE_H_

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// `game` must not have an experience already.
void BeginExperience(Transaction& txn, Entity& game, ExperienceId id);

// Runs `on_end`, and revokes all that the experience granted. Does nothing if `game` has none.
void EndExperience(Transaction& txn, Entity& game);

// Gives an entity that is spawning what the world's experience has for it.
void JoinExperience(Transaction& txn, Entity& entity);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ENTITIES_EXPERIENCE_H_
