// Input from whoever controls an entity.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_INPUT_H_
#define ARBITER_ENGINE_RULES_ABILITIES_INPUT_H_

#include <optional>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// `input` is for a press or a release, and `aim` for a press. Only a press or a player's
// confirmation can be refused, and then the caller rolls back.
MaybeRefusal OnInput(Transaction& txn, Entity& owner, InputAction action, TagId input,
                     const Aim& aim, bool by_player);

// Answers `wait_targets`, of one ability or of any. A refusal means that nothing changed.
MaybeRefusal SendTargets(Transaction& txn, Entity& owner, std::optional<AbilityId> ability,
                         const Aim& aim, bool by_player);

// Starts the `while_held` abilities that are able to start. Refusals are not reported.
void RetryHeldInputs(Transaction& txn, Entity& owner);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_INPUT_H_
