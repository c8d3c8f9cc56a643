// Keeps the rounding of doubles from deciding a rule: ten ticks of 0.1 must take 1 to 0.

#ifndef ARBITER_ENGINE_VALUES_ROUNDING_H_
#define ARBITER_ENGINE_VALUES_ROUNDING_H_

#include <algorithm>
#include <cmath>

namespace arbiter::engine {

// Returns `mark` if a change from `before` to `after` misses it only by rounding error, and
// otherwise `after`. `sum` widens the tolerance, for error built up over many additions.
inline double SnapTo(double mark, double before, double after, bool sum = true) {
  constexpr double kLargestError = 1e-3;
  const double gap = std::abs(after - mark);
  if (gap > kLargestError) return after;
  const double error = std::max(sum ? 1e-7 : 0, 1e-12 * std::max(std::abs(before), std::abs(mark)));
  // Never snap by more than a millionth of the change, so that a tiny change is not lost.
  return gap <= std::min(error, 1e-6 * std::abs(after - before)) ? mark : after;
}

// Every whole number up to this is exact as a double, and so is the next.
inline constexpr double kLargestWhole = 0x1p53 - 1;

// The whole number that `number` misses only by rounding error, or else `number`.
inline double SnapToWhole(double number) {
  const double whole = std::round(number);
  return std::abs(number - whole) <= std::clamp(std::abs(number) * 4e-15, 1e-9, 1e-3) ? whole
                                                                                      : number;
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_ROUNDING_H_
