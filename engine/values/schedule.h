// A time on the calendar that comes round, such as each day at 04:00 in Berlin.
//
// Dates are microseconds since 1970 in UTC. A start that a change to summer time skips comes at the
// change, and one that the change back repeats comes once, the first time.

#ifndef ARBITER_ENGINE_VALUES_SCHEDULE_H_
#define ARBITER_ENGINE_VALUES_SCHEDULE_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/time/civil_time.h"
#include "absl/time/time.h"
#include "engine/values/time.h"

namespace arbiter::engine {

// The dates that a world can be created at.
inline constexpr Time kEarliestDate = std::chrono::days(365);
inline constexpr Time kLatestDate = std::chrono::days(84'371);

// Reads a date and a time with its offset, as RFC 3339 has them.
std::optional<Time> ParseDate(std::string_view text);
inline constexpr std::string_view kDateAdvice =
    "write a date with its time and offset, as in 2027-03-28T04:00:00+02:00 or "
    "2027-03-28T02:00:00Z";

struct Schedule {
  absl::TimeZone zone;
  std::vector<int64_t> times;  // Seconds after midnight, in order. There is at least one.
  // A day must be in each of these that is not empty.
  std::vector<absl::Weekday> weekdays;
  std::vector<int> days;  // Of the month. -1 is the last.
  std::vector<int> months;
  absl::CivilDay first_day{1970, 1, 1};
  absl::CivilDay last_day{200'000, 1, 1};
  int64_t lasts = 0;  // Seconds, by the clocks of the zone.

  // The first start after `date`, and the last at or before it.
  std::optional<Time> NextStart(Time date) const;
  std::optional<Time> LastStart(Time date) const;
  // When the period that `date` is in ends. Nothing if it is in none.
  std::optional<Time> EndOfPeriod(Time date) const;
  // About how much work one of those searches is, in the units of a budget.
  int64_t search_cost() const { return days.empty() || weekdays.empty() ? 4 : 64; }
  // The first start or end after `date`.
  std::optional<Time> NextChange(Time date) const;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_SCHEDULE_H_
