// The one path by which rules and commands write a base. Its stages, in order:
//
//   intercept  The attribute's `before_change` runs, then the `before` reactions. Each may adjust
//              or veto the change.
//   land       The operation gives a new base, which must be finite. The base is clamped and
//              stored, and whatever reads the attribute is updated. A meta attribute skips this.
//   react      The attribute's `on_execute` runs, then the `after` reactions.

#ifndef ARBITER_ENGINE_RULES_ATTRIBUTES_WRITE_PIPELINE_H_
#define ARBITER_ENGINE_RULES_ATTRIBUTES_WRITE_PIPELINE_H_

#include "engine/rules/attributes/write.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// A refusal means that nothing changed. A veto does not count as a refusal.
MaybeRefusal WriteAttribute(Transaction& txn, Entity& entity, const AttributeWrite& write);

// Refuses if the base cannot afford `change` as a cost.
MaybeRefusal CheckAffordable(const Pack& pack, const Entity& entity, AttributeId attribute,
                             double change);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ATTRIBUTES_WRITE_PIPELINE_H_
