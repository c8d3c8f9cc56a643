#include "engine/state/holdings.h"

#include <optional>

namespace arbiter::engine {
namespace {

void CountTag(Transaction& txn, Entity& entity, TagId tag, int change, int loose_change) {
  for (std::optional<TagId> at = tag; at; at = txn.pack.catalog.tags.Parent(*at)) {
    const TagCount* before = entity.tags().Find(*at);
    TagCount count = before == nullptr ? TagCount{*at} : *before;
    count.total += change;
    if (*at == tag) {
      count.held += change;
      count.loose += loose_change;
      txn.Emit(&entity, TagChanged{tag, count.held});
    }
    if ((before == nullptr || count.total == 0) && txn.pack.trigger_tags.contains(*at)) {
      txn.pending.signals.push_back({&entity, *at, count.total != 0});
    }
    if (count.total == 0) {
      txn.state.Erase<TagCount>(entity, *at);
    } else {
      txn.state.Put(entity, count);
    }
  }
  txn.budget.Spend();
  txn.Touched(entity, kTagsAspect);
}

}  // namespace

void HoldTags(Transaction& txn, Entity& entity, absl::Span<const TagId> tags) {
  for (const TagId tag : tags) CountTag(txn, entity, tag, 1, 0);
}

void ReleaseTags(Transaction& txn, Entity& entity, absl::Span<const TagId> tags) {
  for (const TagId tag : tags) CountTag(txn, entity, tag, -1, 0);
}

void AddLooseTag(Transaction& txn, Entity& entity, TagId tag) { CountTag(txn, entity, tag, 1, 1); }

void RemoveLooseTag(Transaction& txn, Entity& entity, TagId tag) {
  const TagCount* count = entity.tags().Find(tag);
  if (count != nullptr && count->loose > 0) CountTag(txn, entity, tag, -1, -1);
}

void GrantAbility(Transaction& txn, Entity& entity, AbilityId ability, double level,
                  Handle effect) {
  if (!entity.Granted(ability) && entity.HoldsTriggerOf(txn.pack.abilities[ability])) {
    txn.pending.signals.push_back({&entity, ability, true});
  }
  const Grant grant{txn.state.NewHandle(), ability, level, effect};
  txn.state.Put(entity, grant);
  txn.Emit(&entity, AbilityGranted{grant});
  txn.budget.Spend();
  txn.Touched(entity, kAbilitiesAspect);
}

void RevokeGrantsOf(Transaction& txn, Entity& entity, Handle effect) {
  for (const Handle handle :
       entity.grants().KeysWhere([&](const Grant& grant) { return grant.effect == effect; })) {
    const Grant grant = *entity.grants().Find(handle);
    txn.state.Erase<Grant>(entity, handle);
    txn.Emit(&entity, AbilityRevoked{grant});
    if (!entity.Granted(grant.ability))
      txn.pending.signals.push_back({&entity, grant.ability, false});
    txn.Touched(entity, kAbilitiesAspect);
  }
}

}  // namespace arbiter::engine
