// Gives an entity attribute sets, and takes them away. After a refusal, the caller rolls back.

#ifndef ARBITER_ENGINE_RULES_ENTITIES_ATTRIBUTE_SETS_H_
#define ARBITER_ENGINE_RULES_ENTITIES_ATTRIBUTE_SETS_H_

#include <vector>

#include "absl/types/span.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Adds the attributes that the entity lacks, and returns them. Each starts at its default base, or
// at the last entry for it in `bases`. This neither clamps them nor tells watchers.
OrRefusal<std::vector<AttributeId>> CreateAttributes(
    Transaction& txn, Entity& entity, absl::Span<const AttributeSetId> sets,
    absl::Span<const AttributeFormula* const> bases = {});

// Applies bounds and the entity's lasting modifiers to new attributes. The caller propagates.
MaybeRefusal InitializeAttributes(Transaction& txn, Entity& entity,
                                  absl::Span<const AttributeId> attributes);

// CreateAttributes, then InitializeAttributes, for a spawned entity. The caller must have recorded
// what grants the sets. Attributes in `kept` resume from their saved values instead of starting
// afresh.
MaybeRefusal GainAttributes(Transaction& txn, Entity& entity, absl::Span<const AttributeSetId> sets,
                            absl::Span<const KeptAttribute> kept = {});
// Removes the attributes of `sets` that nothing grants any more.
void DropAttributes(Transaction& txn, Entity& entity, absl::Span<const AttributeSetId> sets);

// For a set given to the entity directly, not through an ability set.
MaybeRefusal AddLooseSet(Transaction& txn, Entity& entity, AttributeSetId set);
void RemoveLooseSet(Transaction& txn, Entity& entity, AttributeSetId set);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ENTITIES_ATTRIBUTE_SETS_H_
