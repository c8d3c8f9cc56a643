// Reapplies an effect that an aura or an ability set still grants to an entity, once a cure or an
// immunity no longer keeps it off.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_RESTORATION_H_
#define ARBITER_ENGINE_RULES_EFFECTS_RESTORATION_H_

#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// A reapplied effect may be removed again at once, as when two auras dispel each other. So each
// aura or set gets one attempt per entity during the lifetime of this object.
class Restoration {
 public:
  explicit Restoration(Transaction& txn) : txn_(txn) {}

  // Applies the spec, unless its aura or set has had its attempt. Returns whether it was applied.
  bool Try(Entity& target, const Spec& spec);

 private:
  Transaction& txn_;
  absl::flat_hash_set<std::tuple<EntityId, Handle, EffectId>> tried_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_RESTORATION_H_
