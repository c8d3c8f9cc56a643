// Each active effect has a local time, which passes at its rate on its clock unless it is stopped.
// Its duration, period and time left are in local time. Its timers are in the clock's time.

#ifndef ARBITER_ENGINE_MODEL_EFFECT_TIME_H_
#define ARBITER_ENGINE_MODEL_EFFECT_TIME_H_

#include <cstdint>

#include "engine/model/rows.h"

namespace arbiter::engine {

// Rounding a period such as 2/3 s can push the last tick just past the end. Unreal allows this
// much.
inline constexpr Time kLastTickTolerance{100};

// The local time until `timer` is due. Negative if the timer is overdue.
Time TimeLeft(const ActiveEffect& effect, const Timer& timer, const Moment& now);

// A timer for when `span` of the effect's time has passed.
Timer TimerIn(const Pack& pack, const ActiveEffect& effect, Time span, const Moment& now,
              uint64_t order);

// The clock that the effect's timers belong on.
ClockId ClockOf(const Pack& pack, const ActiveEffect& effect);

// The interval between the effect's ticks, in their clock's time.
Time TickInterval(const ActiveEffect& effect);

// Changes the effect's rate, or stops or restarts it as its target goes offline or returns. The
// local time that it has left is preserved.
void Retime(const Pack& pack, ActiveEffect& effect, double rate, bool offline, const Moment& now);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_MODEL_EFFECT_TIME_H_
