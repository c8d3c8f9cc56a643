#include "engine/compiler/pack/interference.h"

#include <vector>

#include "absl/algorithm/container.h"

namespace arbiter::engine {
namespace {

// Checks only the parts of the query that the effect's own definition can rule out.
bool CouldMatch(const Pack& pack, const EffectQuery& query, EffectId id) {
  if (query.effect) return query.effect == id;
  if (query.tags.empty() && query.all_tags.empty())
    return !pack.IsOwnCooldown(id) || !query.own_tags.empty();
  const auto has = [&](TagId tag) {
    return pack.catalog.tags.FirstMatch(pack.effects[id].tags, {tag}) ||
           pack.catalog.tags.FirstMatch(pack.effects[id].grants_tags, {tag});
  };
  return (query.tags.empty() || absl::c_any_of(query.tags, has)) &&
         absl::c_all_of(query.all_tags, has);
}

}  // namespace

void NoteInterference(Pack& pack) {
  std::vector<const EffectQuery*> stoppers;
  for (uint32_t index = 0; index < pack.effects.size(); ++index) {
    const Effect& effect = pack.effects[EffectId{index}];
    for (const EffectQuery& query : effect.immunity) stoppers.push_back(&query);
    for (const Reaction& reaction : effect.reactions) {
      if (reaction.kind == Reaction::Kind::kEffect) stoppers.push_back(&reaction.effect);
    }
    for (const Modifier& modifier : effect.modifiers) {
      const bool adds = modifier.op == ModifierOp::kAdd || modifier.op == ModifierOp::kAddFinal;
      if (effect.modifiers_last() && !adds) pack.attributes[modifier.attribute].is_scaled = true;
    }
  }
  for (uint32_t index = 0; index < pack.effects.size(); ++index) {
    pack.effects[EffectId{index}].can_be_stopped = absl::c_any_of(
        stoppers,
        [&](const EffectQuery* query) { return CouldMatch(pack, *query, EffectId{index}); });
  }
}

}  // namespace arbiter::engine
