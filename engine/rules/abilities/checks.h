// Whether an ability can start. The checks come in Unreal's order, and the first to fail gives the
// reason. They change nothing.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_CHECKS_H_
#define ARBITER_ENGINE_RULES_ABILITIES_CHECKS_H_

#include <optional>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "engine/rules/effects/reactions.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

struct Activation {
  AbilityId ability{};
  Handle grant = Handle::kNone;  // Defaults to the ability's BestGrant.
  Aim aim;
  CallerValues values;
  EventPayload event;
  Context context;
  bool awaited = false;  // Whether the transaction's request completes only when the run ends.
  bool by_player = false;
  bool by_input = false;  // Whether `input_blocked_by` applies, as it always does to players.
  absl::Span<const Value>
      parameters;  // In the ability's order. An empty or absent value counts as not given.
  std::optional<double> level;  // The default is the grant's.
  SharedTerms terms;  // Those that it starts from. Reactions add to them, unless it is a repeat.
  const ItemStack* used_up = nullptr;  // An item that was taken to start it.
};

// The run that would start, with its `let` computed and no handle yet. `changers`, if given, gets
// the reactions that have changed it.
OrRefusal<Run> Prepare(Transaction& txn, const Entity& owner, const Activation& activation,
                       Reactors* changers = nullptr);

// Like the check of a player's aim that Prepare makes, for a cast that does not start now or by
// name.
MaybeRefusal CheckPlayerAim(Transaction& txn, const Entity& owner, AbilityId ability,
                            const Aim& aim);

// The highest-level grant that can start the ability; the oldest wins a tie. If `input` is set, the
// grant must be bound to that input. Null if there is none.
const Grant* BestGrant(const Entity& owner, AbilityId ability,
                       std::optional<TagId> input = std::nullopt);

// Whether a run of `ability` can be in `group`, beside the owner's runs other than `exempt`.
MaybeRefusal CheckGroup(const Pack& pack, const Entity& owner, AbilityId ability, Group group,
                        absl::FunctionRef<bool(const Run&)> exempt);

// The ability's own Relations, then those added by the tag relationships of its owner and avatar.
absl::InlinedVector<const Relations*, 4> RelationsOf(const WorldState& state, const Entity& owner,
                                                     const Ability& ability);

// Checks the ability's `security`. A helper ability is allowed if it was granted with an input.
bool PlayerMayStart(const Pack& pack, const Entity& owner, AbilityId ability);

// Refuses if the owner has any tag in the pack's `input_blocked_by`.
MaybeRefusal CheckInputAllowed(const Pack& pack, const Entity& owner);

Refusal NotGranted(const Entity& owner, std::string_view what);
// `what` is the verb for the message, such as "start".
Refusal NotForPlayers(const Pack& pack, AbilityId ability, std::string_view what);
Refusal AlreadyActive(const Pack& pack, AbilityId ability);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_CHECKS_H_
