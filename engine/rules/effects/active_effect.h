// The life of a lasting effect after its application: being inhibited and resumed, revised, losing
// stacks and being removed. A handle whose effect is gone is ignored.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_ACTIVE_EFFECT_H_
#define ARBITER_ENGINE_RULES_EFFECTS_ACTIVE_EFFECT_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Tells watchers, and whatever reads the target's effects, that a row has changed. The caller
// propagates.
void AnnounceChange(Transaction& txn, Entity& target, Handle handle);

// Removes, inhibits or resumes the effect, as its `remove_when` and `active_while` now say.
void CheckConditions(Transaction& txn, Entity& target, Handle handle);

// Changes the row, which must be there, and brings its modifiers and conditions up to date.
void Revise(Transaction& txn, Entity& target, Handle handle,
            absl::FunctionRef<void(ActiveEffect&)> change);

// Why an effect ends. Its hooks see `reason`.
struct Removal {
  enum class Hooks : uint8_t { kOnRemove, kOnExpire, kNone };

  std::string_view reason = "removed";
  Hooks hooks = Hooks::kOnRemove;
  Handle named = Handle::kNone;  // An instance to remove even if an ability set granted it.
};

// Removes the effects in order: entirely, or `stacks` stacks of them. Skips the stacks that ability
// sets have granted. Over 1,000 whole effects go together, before any of their hooks runs.
void RemoveEffects(Transaction& txn, Entity& target, absl::Span<const Handle> handles,
                   std::optional<uint32_t> stacks = std::nullopt, const Removal& removal = {});
// Removes one instance, even if an ability set granted it.
void RemoveEffect(Transaction& txn, Entity& target, Handle handle, const Removal& removal);
// Removes all of an instance's stacks except those granted by ability sets. It must have some.
void DropLooseStacks(Transaction& txn, Entity& target, Handle handle);

// Ends the effects that are tied to `parent`, a run or an effect that has ended. `aura` is the
// parent effect, if that effect has an aura.
void EndChildren(Transaction& txn, const RowRef& parent, const ActiveEffect* aura = nullptr);

// Starts the linger time of an aura's effect on one member, or ends it. It may already linger.
void Linger(Transaction& txn, const RowRef& child, const Entity& carrier, const ActiveEffect& aura);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_ACTIVE_EFFECT_H_
