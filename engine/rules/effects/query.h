// Matches effects against queries.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_QUERY_H_
#define ARBITER_ENGINE_RULES_EFFECTS_QUERY_H_

#include "absl/types/span.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// `frame` belongs to the rule that has the query. A formula that fails counts as no match.
bool Matches(const Transaction& txn, const ActiveEffect& effect, const EffectQuery& query,
             const Frame& frame);

// The target's effects that match any of the queries, oldest first.
Handles FindEffects(Transaction& txn, const Entity& target, absl::Span<const EffectQuery> queries,
                    const Frame& frame);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_QUERY_H_
