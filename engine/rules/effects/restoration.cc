#include "engine/rules/effects/restoration.h"

#include "engine/rules/effects/application.h"

namespace arbiter::engine {

bool Restoration::Try(Entity& target, const Spec& spec) {
  const std::tuple key(target.id(), spec.giver != Handle::kNone ? spec.giver : spec.parent.handle,
                       spec.effect);
  if (IsImmune(txn_, target, spec) || !tried_.insert(key).second) return false;
  const OrRefusal<Handle> handle = ApplyEffect(txn_, target, spec);
  // An effect that fails its own conditions has triggered nothing, so the attempt does not count.
  if (!handle.ok() && handle.refusal().reason == Reason::kRequirements) tried_.erase(key);
  return handle.ok();
}

}  // namespace arbiter::engine
