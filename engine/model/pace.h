// How a world's time follows real time, which for a manual clock is the sum of its advances.

#ifndef ARBITER_ENGINE_MODEL_PACE_H_
#define ARBITER_ENGINE_MODEL_PACE_H_

#include <algorithm>
#include <optional>

#include "engine/values/time.h"

namespace arbiter::engine {

struct Pace {
  bool paused = false;
  double rate = 1;
  // Real and world time when the pace last changed. Conversions start from these, not from the
  // previous step, so rounding does not depend on how real time is divided into steps.
  Time real_from{};
  Time world_from{};

  Time WorldTimeAt(Time real) const {
    if (paused) return world_from;
    if (rate == 1) return std::min(world_from + (real - real_from), kEndOfTime);
    return world_from + Capped(std::round(static_cast<double>((real - real_from).count()) * rate),
                               kEndOfTime - world_from);
  }

  // A real time by which the world reaches `time`, or nullopt if it never will at this pace.
  std::optional<Time> RealTimeFor(Time time) const {
    if (time <= world_from) return real_from;
    if (paused) return std::nullopt;
    if (rate == 1) return real_from + (time - world_from);
    return real_from +
           Capped(std::ceil(static_cast<double>((time - world_from).count()) / rate), kEndOfTime);
  }

 private:
  static Time Capped(double micros, Time most) {
    return micros < static_cast<double>(most.count()) ? Time(std::llround(micros)) : most;
  }
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_MODEL_PACE_H_
