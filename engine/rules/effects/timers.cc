#include "engine/rules/effects/timers.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/container/btree_set.h"
#include "engine/model/derived_state.h"
#include "engine/model/effect_time.h"
#include "engine/rules/effects/active_effect.h"
#include "engine/rules/effects/claims.h"
#include "engine/rules/effects/execution.h"
#include "engine/rules/effects/spec.h"
#include "engine/rules/transaction/propagation.h"
#include "engine/values/rounding.h"

namespace arbiter::engine {
namespace {

constexpr Time kOneStep = std::chrono::seconds(1);

bool IsOverdue(const Transaction& txn, const ActiveEffect* effect) {
  return effect != nullptr && effect->expiry &&
         TimeLeft(*effect, *effect->expiry, txn.state.moment()) <= Time(0);
}

// How long after its expiry the next tick would be.
Time TickAfterExpiry(const Transaction& txn, const ActiveEffect& effect) {
  const Time end = effect.expiry->clock == ClockId::kCountdown
                       ? effect.expiry->due
                       : std::max(effect.expiry->due, txn.state.moment().On(effect.expiry->clock));
  return effect.tick->due - end;
}

void Expire(Transaction& txn, Entity& target, Handle handle) {
  const ActiveEffect& effect = *target.effects().Find(handle);
  if (txn.pack.effects[effect.effect].partial_tick) {
    const double fraction =
        1 - ToSeconds(TickAfterExpiry(txn, effect)) / ToSeconds(TickInterval(effect));
    if (fraction > 0) Tick(txn, target, handle, fraction);
    // That tick may have ended the effect, or extended it.
    if (!IsOverdue(txn, target.effects().Find(handle))) return;
  }
  RemoveEffect(txn, target, handle, {"expired", Removal::Hooks::kOnExpire});
}

Handles EffectsOn(const Transaction& txn, const Entity& entity, NamedClockId clock) {
  return entity.effects().KeysWhere([&](const ActiveEffect& effect) {
    return txn.pack.effects[effect.effect].clock == clock && !effect.stopped &&
           (effect.expiry || effect.tick);
  });
}

// Fires these effects' countdown timers that are due, ticks first, until none is due.
void RunCountedDown(Transaction& txn, const std::vector<RowRef>& effects) {
  using Due = std::tuple<Time, bool, Handle, EntityId>;
  const auto next_of = [&](const RowRef& ref) -> std::optional<Due> {
    const ActiveEffect* effect = txn.state.Find(ref.entity)->effects().Find(ref.handle);
    if (effect == nullptr || effect->stopped) return std::nullopt;
    const bool ticks =
        effect->tick && (!effect->expiry || effect->tick->due <= effect->expiry->due);
    const std::optional<Timer>& timer = ticks ? effect->tick : effect->expiry;
    return timer && timer->due <= Time(0)
               ? std::optional(Due(timer->due, !ticks, ref.handle, ref.entity))
               : std::nullopt;
  };
  absl::btree_set<Due> queue;
  for (const RowRef& ref : effects) {
    if (const std::optional<Due> due = next_of(ref)) queue.insert(*due);
  }
  while (!queue.empty() && txn.budget.Spend()) {
    const Due due = queue.extract(queue.begin()).value();
    const auto& [time, expires, handle, entity] = due;
    if (next_of({entity, handle}) == due)
      (expires ? OnExpiry : OnPeriod)(txn, *txn.state.Find(entity), handle);
    if (const std::optional<Due> next = next_of({entity, handle})) queue.insert(*next);
  }
}

}  // namespace

// A tick keeps its place in the order of scheduling, so that ticking uses up no serial numbers, and
// a fast-forward over many ticks leaves the same state as running them would.
void OnPeriod(Transaction& txn, Entity& target, Handle handle) {
  txn.state.Edit<ActiveEffect>(target, handle, [&](ActiveEffect& effect) {
    const Effect& def = txn.pack.effects[effect.effect];
    if (def.live_period) {
      const Frame frame = FrameOf(effect, target);
      Reader read(txn.evaluate, frame);
      effect.period = read.GetTime(def.period, "period", kShortestPeriod).value_or(effect.period);
      txn.Report(target, txn.pack.Name(effect.effect), read.refusal());
    }
    effect.tick->due += TickInterval(effect);
  });
  Tick(txn, target, handle);
}

void OnExpiry(Transaction& txn, Entity& target, Handle handle) {
  const ActiveEffect& effect = *target.effects().Find(handle);
  if (effect.tick && TickAfterExpiry(txn, effect) <= kLastTickTolerance) {
    // The expiry is still due, so it fires again next.
    OnPeriod(txn, target, handle);
    return;
  }
  const Effect& def = txn.pack.effects[effect.effect];
  const Stacking::Expiry policy = def.stacking ? def.stacking->expiry : Stacking::Expiry::kClear;
  const uint32_t lasting =
      def.lifetime == Effect::Lifetime::kInfinite ? ClaimsOn(target, handle) : 0;
  const uint32_t timed = lasting > 0 ? LooseStacks(target, effect) : effect.stacks;
  if (policy == Stacking::Expiry::kClear ||
      (policy == Stacking::Expiry::kRemoveOne && timed <= 1)) {
    (lasting > 0 ? DropLooseStacks : Expire)(txn, target, handle);
    return;
  }
  Revise(txn, target, handle, [&](ActiveEffect& row) {
    const Moment now = txn.state.moment();
    row.expiry = TimerIn(txn.pack, row, TimeLeft(row, *row.expiry, now) + row.duration, now,
                         txn.state.NewOrder());
    if (policy == Stacking::Expiry::kRemoveOne) SetStacks(row, timed - 1 + lasting, row.stacks);
  });
}

void EditEffect(Transaction& txn, Entity& target, Handle handle, const EffectEdit& edit) {
  const ActiveEffect* effect = target.effects().Find(handle);
  if (effect == nullptr) return;
  const Effect& def = txn.pack.effects[effect->effect];
  const Budget::Link link(txn.budget, txn.pack.Name(effect->effect));
  if (txn.budget.exceeded()) return;
  if (edit.stacks == 0) {
    RemoveEffects(txn, target, {handle}, std::nullopt,
                  {.named = edit.named ? handle : Handle::kNone});
    return;
  }

  Revise(txn, target, handle, [&](ActiveEffect& row) {
    const Moment now = txn.state.moment();
    if (edit.rate) Retime(txn.pack, row, *edit.rate, target.placement().offline, now);
    if (edit.period && row.tick) {
      const double share = ToSeconds(TimeLeft(row, *row.tick, now)) / ToSeconds(row.period);
      row.period = *edit.period;
      row.tick =
          TimerIn(txn.pack, row, std::chrono::round<Time>(row.period * std::clamp(share, 0.0, 1.0)),
                  now, row.tick->order);
    }
    if (edit.remaining) {
      row.expiry = TimerIn(txn.pack, row, *edit.remaining, now, txn.state.NewOrder());
      if (row.duration == Time(0)) row.duration = std::max(*edit.remaining, kShortestDuration);
    }
    if (edit.stacks)
      SetStacks(row,
                std::max(std::min(*edit.stacks, def.most_stacks()),
                         edit.named ? 0 : ClaimsOn(target, handle)),
                def.most_stacks());
    for (const auto& [index, value] : edit.variables)
      row.variables[index] = SnapTo(0, row.variables[index], value, /*sum=*/false);
  });
  while (edit.remaining && IsOverdue(txn, target.effects().Find(handle)) && txn.budget.Spend())
    OnExpiry(txn, target, handle);
}

void AdvanceEffect(Transaction& txn, Entity& target, Handle handle, std::optional<Time> span) {
  const ActiveEffect* effect = target.effects().Find(handle);
  if (effect == nullptr || (!effect->expiry && (!span || !effect->tick))) return;
  const Budget::Link link(txn.budget, txn.pack.Name(effect->effect));
  const Moment now = txn.state.moment();
  const auto until = [&](const std::optional<Timer>& timer) {
    return timer ? timer->due - now.On(timer->clock) : Time::max();
  };
  // Time is counted on the timers' own clock, so that no rate rounds a tick away.
  Time left = until(span ? TimerIn(txn.pack, *effect, *span, now, 0) : effect->expiry);
  for (; effect != nullptr && txn.budget.Spend(); effect = target.effects().Find(handle)) {
    const Time next = std::min(until(effect->tick), until(effect->expiry));
    const bool ticks = next == until(effect->tick);
    const Time step = std::min(next, left);
    txn.state.Edit<ActiveEffect>(target, handle, [&](ActiveEffect& row) {
      if (row.tick) row.tick->due -= step;
      if (row.expiry) row.expiry->due -= step;
    });
    if (next > left) {
      AnnounceChange(txn, target, handle);
      Propagate(txn);
      return;
    }
    left -= step;
    (ticks ? OnPeriod : OnExpiry)(txn, target, handle);
  }
}

void AdvanceClock(Transaction& txn, NamedClockId clock, const std::vector<Entity*>& entities,
                  uint32_t steps) {
  const Budget::Link link(txn.budget, txn.pack.Name(clock));
  for (; steps > 0 && txn.budget.Spend(1 + std::ssize(entities) / 8); --steps) {
    std::vector<RowRef> effects;
    for (Entity* entity : entities) {
      txn.budget.Spend(entity->ScanCost());
      for (const Handle handle : EffectsOn(txn, *entity, clock)) {
        txn.state.Edit<ActiveEffect>(*entity, handle, [](ActiveEffect& effect) {
          if (effect.expiry) effect.expiry->due -= kOneStep;
          if (effect.tick) effect.tick->due -= kOneStep;
        });
        if (entity->effects().Find(handle)->expiry) AnnounceChange(txn, *entity, handle);
        effects.push_back({entity->id(), handle});
      }
    }
    if (effects.empty()) return;
    txn.budget.Spend(2 * std::ssize(effects));
    Propagate(txn);
    RunCountedDown(txn, effects);
  }
}

void FollowOffline(Transaction& txn, Entity& entity) {
  const auto with = [&](Effect::Offline policy) {
    return entity.effects().KeysWhere([&](const ActiveEffect& effect) {
      return txn.pack.effects[effect.effect].offline == policy;
    });
  };
  for (const Handle handle : with(Effect::Offline::kPause)) {
    txn.state.Edit<ActiveEffect>(entity, handle, [&](ActiveEffect& effect) {
      Retime(txn.pack, effect, effect.rate, entity.placement().offline, txn.state.moment());
    });
    AnnounceChange(txn, entity, handle);
  }
  Propagate(txn);
  if (!entity.placement().offline) {
    txn.deferred.push_back({DeferredWork::Kind::kRestoreEffects, &entity});
    return;
  }
  const Handles ending = with(Effect::Offline::kEnd);
  for (const Handle handle : ending) Withhold(txn, entity, handle);
  RemoveEffects(txn, entity, ending, std::nullopt, {"offline"});
}

}  // namespace arbiter::engine
