#include "engine/model/effect_time.h"

#include <algorithm>
#include <optional>

namespace arbiter::engine {
namespace {

Time Scaled(Time time, double factor) {
  if (factor == 1) return time;
  const auto longest = static_cast<double>(kLongestTime.count());
  return Time(
      std::llround(std::clamp(static_cast<double>(time.count()) * factor, -longest, longest)));
}

// A stopped effect's timers hold its time left directly, so its rate does not apply.
double Speed(const ActiveEffect& effect) { return effect.stopped ? 1 : effect.rate; }

}  // namespace

Time TimeLeft(const ActiveEffect& effect, const Timer& timer, const Moment& now) {
  return Scaled(timer.due - now.On(timer.clock), Speed(effect));
}

Timer TimerIn(const Pack& pack, const ActiveEffect& effect, Time span, const Moment& now,
              uint64_t order) {
  Time wait = Scaled(std::clamp(span, -kLongestTime, kLongestTime), 1 / Speed(effect));
  if (span > Time(0)) wait = std::max(wait, kShortestDuration);
  const ClockId clock = ClockOf(pack, effect);
  return {clock, now.On(clock) + wait, order};
}

ClockId ClockOf(const Pack& pack, const ActiveEffect& effect) {
  const Effect& def = pack.effects[effect.effect];
  if (effect.stopped || def.clock) return ClockId::kCountdown;
  return def.on_wall_clock ? ClockId::kWall : ClockId::kWorld;
}

Time TickInterval(const ActiveEffect& effect) {
  return std::max(Scaled(effect.period, 1 / Speed(effect)), kShortestPeriod);
}

void Retime(const Pack& pack, ActiveEffect& effect, double rate, bool offline, const Moment& now) {
  const ActiveEffect before{.rate = effect.rate, .stopped = effect.stopped};
  effect.rate = rate;
  effect.stopped =
      rate == 0 || (offline && pack.effects[effect.effect].offline == Effect::Offline::kPause);
  if (effect.rate == before.rate && effect.stopped == before.stopped) return;
  for (std::optional<Timer>* timer : {&effect.expiry, &effect.tick}) {
    if (*timer)
      *timer = TimerIn(pack, effect, TimeLeft(before, **timer, now), now, (*timer)->order);
  }
}

}  // namespace arbiter::engine
