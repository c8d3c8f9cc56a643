// Game time: whole microseconds, so that schedules never drift.

#ifndef ARBITER_ENGINE_VALUES_TIME_H_
#define ARBITER_ENGINE_VALUES_TIME_H_

#include <chrono>
#include <cmath>
#include <cstdint>
#include <optional>

namespace arbiter::engine {

// A length of time, or a moment counted from the world's creation.
using Time = std::chrono::microseconds;

// With these limits, no sum of a moment and a length overflows.
inline constexpr Time kLongestTime = std::chrono::years(100);
inline constexpr Time kEndOfTime = std::chrono::years(100'000);

inline constexpr Time kShortestDuration{1};
// A shorter period could keep a real-time world from ever catching up.
inline constexpr Time kShortestPeriod = std::chrono::milliseconds(1);

// The clocks that a timer can be on. The countdown clock always reads 0, so a timer's due time on
// it is the time left. Effects that are stopped or on a named clock use the countdown clock.
// The wall clock reads the date, in microseconds since 1970, whatever the world's pace.
enum class ClockId : uint8_t { kWorld, kCountdown, kWall };

// One moment, on every clock.
struct Moment {
  Time world{};
  Time wall{};

  Time On(ClockId clock) const {
    if (clock == ClockId::kWorld) return world;
    return clock == ClockId::kWall ? wall : Time(0);
  }
};

// Limits on the rate of a world or an effect.
inline constexpr double kSlowestRate = 0.001;
inline constexpr double kFastestRate = 1000;
// An effect's time can also stand still.
constexpr bool IsEffectRate(double rate) {
  return rate == 0 || (rate >= kSlowestRate && rate <= kFastestRate);
}

inline double ToSeconds(Time time) { return std::chrono::duration<double>(time).count(); }

// Rounds to the nearest microsecond. Nothing if `seconds` is beyond kLongestTime either way.
inline std::optional<Time> FromSeconds(double seconds) {
  if (!(std::abs(seconds) <= ToSeconds(kLongestTime))) return std::nullopt;
  return Time(std::llround(seconds * 1e6));
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_TIME_H_
