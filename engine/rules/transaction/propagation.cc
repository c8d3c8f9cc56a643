#include "engine/rules/transaction/propagation.h"

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "engine/rules/abilities/triggers.h"
#include "engine/rules/abilities/waits.h"
#include "engine/rules/attributes/current_value.h"
#include "engine/rules/effects/active_effect.h"
#include "engine/rules/effects/auras.h"
#include "engine/rules/effects/influence.h"
#include "engine/rules/steps/interpreter.h"

namespace arbiter::engine {
namespace {

using Readers = absl::InlinedVector<std::pair<Entity*, Handle>, 4>;

// What the effect reads of `entity`, in any of its roles.
Aspects ReadOf(const Entity& entity, const Entity& target, const ActiveEffect& effect,
               const Reads& reads) {
  Aspects read = &entity == &target ? reads.target : 0;
  if (effect.source == entity.id()) read |= reads.source;
  if (absl::c_binary_search(effect.watched, entity.id())) read |= reads.others;
  return read;
}

// The active effects whose modifiers or conditions, as `which` says, read what was touched.
Readers FindReaders(Transaction& txn, const Touch& touch, Reads Effect::* which) {
  Readers readers;
  const auto consider = [&](Entity& target, const ActiveEffect& effect) {
    if ((ReadOf(*touch.entity, target, effect, txn.pack.effects[effect.effect].*which) &
         touch.aspects) != 0)
      readers.emplace_back(&target, effect.key);
  };
  if (!touch.entity->departed()) {
    for (const ActiveEffect& effect : touch.entity->effects()) consider(*touch.entity, effect);
  }
  const std::vector<RowRef> followers = txn.state.Followers(touch.entity->id());
  for (const RowRef& follower : followers) {
    Entity& target = *txn.state.Find(follower.entity);
    consider(target, *target.effects().Find(follower.handle));
  }
  txn.budget.Spend((std::ssize(touch.entity->effects()) + std::ssize(followers)) / 64);
  return readers;
}

void PropagateNumbers(Transaction& txn) {
  auto& touches = txn.pending.touches;
  while (txn.pending.propagated < touches.size() && !txn.budget.exceeded()) {
    const Touch touch = touches[txn.pending.propagated++];
    const auto reads_touch = [&](const AttributeValue& value) {
      return (txn.pack.attributes[value.key].reads & touch.aspects) != 0 &&
             !touch.entity->departed();
    };
    for (const AttributeId attribute : touch.entity->attributes().KeysWhere(reads_touch)) {
      const Budget::Link link(txn.budget, txn.pack.Name(attribute));
      txn.Report(*touch.entity, txn.pack.Name(attribute),
                 RefreshFormulas(txn, *touch.entity, attribute));
    }
    for (const auto& [target, handle] : FindReaders(txn, touch, &Effect::modifier_reads))
      RefreshModifiers(txn, *target, handle);
  }
  txn.pending.propagated = 0;
}

void OnSignal(Transaction& txn, Entity& entity, const Signal::Changed& signal) {
  if (signal.current == signal.previous) return;
  const std::string& name = txn.pack.Name(signal.attribute);
  const Budget::Link link(txn.budget, name);
  RunHook(txn, txn.pack.attributes[signal.attribute].on_change,
          {.self = entity.id(),
           .source = entity.id(),
           .amount = signal.current - signal.previous,
           .previous = signal.previous},
          name);
}

bool WaitsToStart(const Entity& entity) {
  return !entity.inputs().empty() || !entity.queued().empty();
}

void DeferFollowUps(Transaction& txn, const Touch& touch) {
  if (WaitsToStart(*touch.entity))
    txn.deferred.push_back({DeferredWork::Kind::kRetryAbilities, touch.entity});
  for (const RowRef& holder : txn.state.Holders(touch.entity->id())) {
    if (txn.budget.Spend())
      txn.deferred.push_back({DeferredWork::Kind::kRetryAbilities, txn.state.Find(holder.entity)});
  }
  if (MattersToAuras(txn, touch))
    txn.deferred.push_back({DeferredWork::Kind::kUpdateAuras, touch.entity});
  if (MattersToAuraEffects(txn, touch))
    txn.deferred.push_back({DeferredWork::Kind::kRestoreEffects, touch.entity});
}

}  // namespace

void Propagate(Transaction& txn) {
  if (txn.pending.touches.empty()) return;
  const auto matters = [&](const Touch& touch) {
    return txn.state.MayBeFollowed(*touch.entity, touch.aspects);
  };
  if (txn.pending.propagated == 0 && txn.pending.signals.empty() &&
      absl::c_none_of(txn.pending.touches, matters)) {
    txn.pending.touches.clear();
    return;
  }

  PropagateNumbers(txn);
  const Transaction::Pending pending = std::exchange(txn.pending, {});
  for (const Touch& touch : pending.touches) {
    if (txn.budget.exceeded()) return;
    for (const auto& [target, handle] : FindReaders(txn, touch, &Effect::condition_reads))
      CheckConditions(txn, *target, handle);
  }
  for (const Signal& signal : pending.signals)
    std::visit([&](const auto& what) { OnSignal(txn, *signal.entity, what); }, signal.what);
  for (const Touch& touch : pending.touches) {
    RecheckWaits(txn, touch);
    DeferFollowUps(txn, touch);
  }
}

bool IsFollowed(Transaction& txn, const Touch& touch) {
  const Entity& entity = *touch.entity;
  const auto reads_it = [&](const AttributeValue& value) {
    return (txn.pack.attributes[value.key].reads & touch.aspects) != 0;
  };
  return absl::c_any_of(entity.attributes(), reads_it) ||
         !FindReaders(txn, touch, &Effect::modifier_reads).empty() ||
         !FindReaders(txn, touch, &Effect::condition_reads).empty() ||
         !WaitsOn(txn, touch).empty() || WaitsToStart(entity) ||
         !txn.state.Holders(entity.id()).empty() || MattersToAuras(txn, touch) ||
         MattersToAuraEffects(txn, touch);
}

}  // namespace arbiter::engine
