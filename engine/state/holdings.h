// Gives and takes an entity's tags and grants. The caller settles afterwards.

#ifndef ARBITER_ENGINE_STATE_HOLDINGS_H_
#define ARBITER_ENGINE_STATE_HOLDINGS_H_

#include "absl/types/span.h"
#include "engine/state/transaction.h"

namespace arbiter::engine {

// For effects and abilities, which release exactly what they hold.
void HoldTags(Transaction& txn, Entity& entity, absl::Span<const TagId> tags);
void ReleaseTags(Transaction& txn, Entity& entity, absl::Span<const TagId> tags);

void AddLooseTag(Transaction& txn, Entity& entity, TagId tag);
// Does nothing unless the entity has this very tag loose.
void RemoveLooseTag(Transaction& txn, Entity& entity, TagId tag);

// `effect` is the active effect that the grant comes with, if any.
void GrantAbility(Transaction& txn, Entity& entity, AbilityId ability, double level, Handle effect);
void RevokeGrantsOf(Transaction& txn, Entity& entity, Handle effect);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STATE_HOLDINGS_H_
