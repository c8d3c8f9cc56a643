#include "engine/rules/effects/query.h"

#include <algorithm>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/types/span.h"
#include "engine/model/derived_state.h"

namespace arbiter::engine {
namespace {

bool MatchesTags(const Pack& pack, const ActiveEffect& effect, const EffectQuery& query) {
  return (query.tags.empty() || IsTagged(pack, effect, query.tags)) &&
         !IsTagged(pack, effect, query.no_tags) &&
         absl::c_all_of(query.all_tags, [&](TagId tag) { return IsTagged(pack, effect, {tag}); }) &&
         (query.own_tags.empty() || HasOwnTag(pack, effect, query.own_tags)) &&
         (query.granted_tags.empty() || GrantsTag(pack, effect, query.granted_tags));
}

}  // namespace

bool Matches(const Transaction& txn, const ActiveEffect& effect, const EffectQuery& query,
             const Frame& frame) {
  // An ability's own cooldown is not a debuff, so a broad query must not remove it, and a broad
  // immunity must not block it.
  const bool names_tags = !(query.tags.empty() && query.all_tags.empty() && query.own_tags.empty());
  if (query.effect ? query.effect != effect.effect
                   : txn.pack.IsOwnCooldown(effect.effect) && !names_tags)
    return false;
  if (!MatchesTags(txn.pack, effect, query)) return false;
  const std::vector<Modifier>& modifiers = txn.pack.effects[effect.effect].modifiers;
  if (query.attribute &&
      std::ranges::find(modifiers, query.attribute, &Modifier::attribute) == modifiers.end())
    return false;

  const Frame of_source = frame.With(effect.source);
  Reader read(txn.evaluate, of_source);
  const EntityId object = effect.context.source_object;
  return read.Or(query.source_if, true) && read.Or(query.source_object, object) == object &&
         !read.refusal();
}

Handles FindEffects(Transaction& txn, const Entity& target, absl::Span<const EffectQuery> queries,
                    const Frame& frame) {
  if (queries.empty()) return {};
  txn.budget.Spend(target.ScanCost() * std::ssize(queries));
  return target.effects().KeysWhere([&](const ActiveEffect& effect) {
    return absl::c_any_of(
        queries, [&](const EffectQuery& query) { return Matches(txn, effect, query, frame); });
  });
}

}  // namespace arbiter::engine
