#include "engine/abilities/triggers.h"

#include <optional>
#include <variant>

#include "absl/algorithm/container.h"
#include "engine/abilities/activation.h"

namespace arbiter::engine {
namespace {

using Abilities = absl::InlinedVector<AbilityId, 4>;

// Adds the owner's abilities that have `trigger`, in order of grant.
void Collect(const Pack& pack, const Entity& owner, const Trigger& trigger, Abilities& abilities) {
  for (const Grant& grant : owner.grants()) {
    if (absl::c_linear_search(pack.abilities[grant.ability].triggers, trigger) &&
        !absl::c_linear_search(abilities, grant.ability)) {
      abilities.push_back(grant.ability);
    }
  }
}

void Fire(Transaction& txn, Entity& owner, const Abilities& abilities,
          const EventPayload& payload) {
  if (txn.muted) return;
  for (const AbilityId ability : abilities) {
    if (const MaybeRefusal refusal = Activate(txn, owner, {.ability = ability, .event = payload})) {
      txn.Report(owner, txn.pack.Name(ability), *refusal);
    }
  }
}

// A signal is handled some time after its cause, so these look at how things now stand.

void OnTag(Transaction& txn, Entity& owner, TagId tag, bool gained) {
  Abilities abilities;
  if (gained) Collect(txn.pack, owner, {Trigger::Kind::kTagAdded, tag}, abilities);
  if (gained == owner.Has(tag))
    Collect(txn.pack, owner, {Trigger::Kind::kTagPresent, tag}, abilities);
  if (gained) {
    Fire(txn, owner, abilities, {});
    return;
  }
  for (const AbilityId ability : abilities) EndRunsOf(txn, owner, ability, Ending::kCancelled);
}

void OnGrant(Transaction& txn, Entity& owner, AbilityId ability, bool gained) {
  if (gained != owner.Granted(ability)) return;
  if (!gained) {
    EndRunsOf(txn, owner, ability, Ending::kCancelled);
  } else if (owner.HoldsTriggerOf(txn.pack.abilities[ability])) {
    Fire(txn, owner, {ability}, {});
  }
}

}  // namespace

void SendEvent(Transaction& txn, Entity& target, TagId event, const EventPayload& payload) {
  txn.Emit(&target, EventSent{event, txn.state.Find(payload.source), payload.amount});
  Abilities abilities;
  for (std::optional<TagId> tag = event; tag; tag = txn.pack.catalog.tags.Parent(*tag)) {
    Collect(txn.pack, target, {Trigger::Kind::kEvent, *tag}, abilities);
  }
  Fire(txn, target, abilities, payload);
}

void OnSignal(Transaction& txn, const Transaction::Signal& signal) {
  if (const TagId* tag = std::get_if<TagId>(&signal.what)) {
    OnTag(txn, *signal.entity, *tag, signal.gained);
  } else {
    OnGrant(txn, *signal.entity, std::get<AbilityId>(signal.what), signal.gained);
  }
}

}  // namespace arbiter::engine
