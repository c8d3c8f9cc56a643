#include "engine/rules/effects/claims.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/model/derived_state.h"
#include "engine/rules/effects/spec.h"

namespace arbiter::engine {

void SetStacks(ActiveEffect& effect, uint32_t total, uint32_t most) {
  effect.stacks = std::min(total, most);
  effect.surplus = total - effect.stacks;
}

void RevertToGiver(const Transaction& txn, const Entity& entity, ActiveEffect& effect) {
  effect.parent = {};
  if (txn.pack.effects[effect.effect].lifetime == Effect::Lifetime::kInfinite) {
    effect.expiry.reset();
    effect.duration = Time(0);
  }
  for (const SetGrant& grant : std::views::reverse(entity.set_grants())) {
    const auto& given = txn.pack.ability_sets[grant.set].effects;
    const auto starting = std::ranges::find(given, effect.effect, &StartingEffect::effect);
    if (starting == given.end() || !absl::c_linear_search(grant.effects, effect.key)) continue;
    const Frame of_entity{.self = entity.id()};
    Reader read_level(txn.evaluate, of_entity);
    ActiveEffect reverted = effect;
    reverted.source = entity.id();
    reverted.level = read_level.Or(starting->level, 1.0);
    reverted.values.clear();
    reverted.snapshots.clear();
    reverted.context = {.source_object = grant.source_object};
    reverted.extra = nullptr;
    // If a formula fails, the effect keeps its current parameters, the only ones known to work.
    if (read_level.refusal() || Capture(txn, entity, reverted)) return;
    const Frame frame = FrameOf(reverted, entity);
    reverted.period =
        Reader(txn.evaluate, frame)
            .GetTime(txn.pack.effects[effect.effect].period, "period", kShortestPeriod)
            .value_or(effect.period);
    effect = std::move(reverted);
    return;
  }
}

void Withhold(Transaction& txn, Entity& entity, Handle effect) {
  const EffectId id = entity.effects().Find(effect)->effect;
  const auto claims = [&](const SetGrant& grant) {
    return absl::c_linear_search(grant.effects, effect);
  };
  for (const Handle grant : entity.set_grants().KeysWhere(claims)) {
    txn.state.Edit<SetGrant>(entity, grant, [&](SetGrant& row) {
      const size_t count = std::erase(row.effects, effect);
      if (txn.pack.effects[id].lifetime == Effect::Lifetime::kInfinite)
        row.withheld.insert(row.withheld.end(), count, id);
    });
  }
}

}  // namespace arbiter::engine
