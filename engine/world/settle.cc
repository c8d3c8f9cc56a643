#include "engine/world/settle.h"

#include <utility>

#include "engine/abilities/triggers.h"
#include "engine/attributes/current_value.h"
#include "engine/effects/active_effect.h"

namespace arbiter::engine {
namespace {

using Readers = absl::InlinedVector<std::pair<Entity*, Handle>, 4>;

// The active effects whose modifiers or conditions, as `which` says, read what was touched.
Readers FindReaders(Transaction& txn, const Transaction::Touch& touch, Reads Effect::* which) {
  Readers readers;
  txn.budget.Spend(std::ssize(touch.entity->effects()) / 64);
  for (const ActiveEffect& active : touch.entity->effects()) {
    const Reads& reads = txn.pack.effects[active.effect].*which;
    const Aspects read = reads.target | (active.source == touch.entity->id() ? reads.source : 0);
    if ((read & touch.aspects) != 0) readers.emplace_back(touch.entity, active.key);
  }
  const std::vector<RowRef> followers = txn.state.Followers(touch.entity->id());
  txn.budget.Spend(std::ssize(followers) / 64);
  for (const RowRef& follower : followers) {
    Entity* target = txn.state.Find(follower.entity);
    const Reads& reads = txn.pack.effects[target->effects().Find(follower.handle)->effect].*which;
    if ((reads.source & touch.aspects) != 0) readers.emplace_back(target, follower.handle);
  }
  return readers;
}

void SettleNumbers(Transaction& txn) {
  auto& touches = txn.pending.touches;
  absl::InlinedVector<std::pair<Entity*, AttributeId>, 2> rebounded;
  while (txn.settled_touches < touches.size() && !txn.budget.exceeded()) {
    const Transaction::Touch touch = touches[txn.settled_touches++];
    const auto reads_touch = [&](const AttributeValue& value) {
      return (txn.pack.attributes[value.key].bound_reads & touch.aspects) != 0;
    };
    for (const AttributeId attribute : touch.entity->attributes().KeysWhere(reads_touch)) {
      const Budget::Link link(txn.budget, txn.pack.Name(attribute));
      if (const MaybeRefusal refusal = RefreshBounds(txn, *touch.entity, attribute)) {
        txn.Report(*touch.entity, txn.pack.Name(attribute), *refusal);
      }
      rebounded.emplace_back(touch.entity, attribute);
    }
    for (const auto& [target, handle] : FindReaders(txn, touch, &Effect::modifier_reads)) {
      RefreshModifiers(txn, *target, handle);
    }
    if (txn.settled_touches == touches.size()) {
      for (const auto& [entity, attribute] : std::exchange(rebounded, {}))
        CutBase(txn, *entity, attribute);
    }
  }
  txn.settled_touches = 0;
}

}  // namespace

void Settle(Transaction& txn) {
  SettleNumbers(txn);
  const Transaction::Pending pending = std::exchange(txn.pending, {});
  for (const Transaction::Touch& touch : pending.touches) {
    if (txn.budget.exceeded()) break;
    for (const auto& [target, handle] : FindReaders(txn, touch, &Effect::condition_reads)) {
      CheckConditions(txn, *target, handle);
    }
  }
  for (const Transaction::Signal& signal : pending.signals) OnSignal(txn, signal);
}

}  // namespace arbiter::engine
