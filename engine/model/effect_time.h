// Each active effect has a local time, which passes at its rate on its clock unless it is stopped.
// Its duration, period and time left are in local time. Its timers are in the clock's time.

#ifndef ARBITER_ENGINE_MODEL_EFFECT_TIME_H_
#define ARBITER_ENGINE_MODEL_EFFECT_TIME_H_

#include <cstdint>

#include "engine/model/rows.h"

namespace arbiter::engine {

// The local time until `timer` is due. Negative if the timer is overdue.
Time TimeLeft(const ActiveEffect& effect, const Timer& timer, Time now);

// A timer for when `span` of the effect's time has passed.
Timer TimerIn(const Pack& pack, const ActiveEffect& effect, Time span, Time now, uint64_t order);

// The interval between the effect's ticks, in their clock's time.
Time TickInterval(const ActiveEffect& effect);

// Changes the effect's rate, or stops or restarts it as its target goes offline or returns. The
// local time that it has left is preserved.
void Retime(const Pack& pack, ActiveEffect& effect, double rate, bool offline, Time now);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_MODEL_EFFECT_TIME_H_
