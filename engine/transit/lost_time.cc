#include "engine/transit/lost_time.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "absl/functional/function_ref.h"
#include "engine/rules/entities/placement.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {
namespace {

constexpr int kMaxMoments = 10'000;

// Returns null unless the timer is set and runs on the world's clock.
Timer* IfRunning(std::optional<Timer>& timer) {
  return timer && timer->clock == ClockId::kWorld ? &*timer : nullptr;
}

// Lets `visit` change each timer that the lost time applies to.
void ForEachTimer(Transaction& txn, const EntityList& entities,
                  absl::FunctionRef<void(Timer&)> visit) {
  for (const EntityId id : entities) {
    Entity* entity = txn.state.FindPresent(id);
    if (entity == nullptr) continue;
    if (entity->placement().lifespan)
      txn.state.EditPlacement(*entity, [&](Placement& placement) { visit(*placement.lifespan); });
    for (const Handle handle : entity->effects().KeysWhere([&](const ActiveEffect& effect) {
           return (effect.expiry || effect.tick) &&
                  txn.pack.effects[effect.effect].transfer != Effect::Transfer::kPause;
         })) {
      txn.state.Edit<ActiveEffect>(*entity, handle, [&](ActiveEffect& effect) {
        for (Timer* timer : {IfRunning(effect.expiry), IfRunning(effect.tick)}) {
          if (timer != nullptr) visit(*timer);
        }
      });
    }
  }
}

void AnnounceTimes(Transaction& txn, Entity& entity) {
  if (entity.placement().lifespan) ChangeTies(txn, entity, [](Placement&) {});
  for (const Handle handle : entity.effects().KeysWhere(
           [](const ActiveEffect& effect) { return effect.expiry.has_value(); }))
    txn.Emit(&entity, EffectChanged{EffectSummary(*entity.effects().Find(handle))});
}

}  // namespace

void MakeUpTime(World& world, const EntityList& entities, Time lost, RequestId cause) {
  if (lost <= Time(0)) return;
  constexpr int64_t kAmple = std::numeric_limits<int32_t>::max();
  for (int moments = 0; lost > Time(0) && moments < kMaxMoments; ++moments) {
    world.Transact(
        cause,
        [&](Transaction& txn) {
          Time step = lost;
          ForEachTimer(txn, entities, [&](const Timer& timer) {
            step = std::min(step, timer.due - txn.state.now());
          });
          ForEachTimer(txn, entities, [&](Timer& timer) { timer.due -= step; });
          lost -= step;
          return std::nullopt;
        },
        kAmple);
    while (!world.CatchUp({})) {
    }
  }
  world.Transact(cause, [&](Transaction& txn) {
    for (const EntityId id : entities) {
      if (Entity* entity = txn.state.FindPresent(id)) AnnounceTimes(txn, *entity);
    }
    return std::nullopt;
  });
}

}  // namespace arbiter::engine
