#include "engine/values/schedule.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "absl/algorithm/container.h"

namespace arbiter::engine {
namespace {

// A given weekday falls on 29 February at least this often.
constexpr int kLongestGapInMonths = 41 * 12;

absl::CivilDay DayOf(const Schedule& schedule, Time date) {
  return absl::ToCivilDay(absl::FromUnixMicros(date.count()), schedule.zone);
}

Time DateOf(const Schedule& schedule, absl::CivilSecond time) {
  return Time(absl::ToUnixMicros(absl::FromCivil(time, schedule.zone)));
}

bool FallsOn(const Schedule& schedule, absl::CivilDay day) {
  const auto is_day = [&](int wanted) {
    return wanted > 0 ? day.day() == wanted : (day - wanted).day() == 1;
  };
  return (schedule.days.empty() || absl::c_any_of(schedule.days, is_day)) &&
         (schedule.weekdays.empty() ||
          absl::c_linear_search(schedule.weekdays, absl::GetWeekday(day)));
}

// The nearest start after `date` if `step` is 1, and at or before it if `step` is -1.
std::optional<absl::CivilSecond> FindStart(const Schedule& schedule, Time date, int step) {
  // A zone can skip or repeat the turn of a day, so the search begins a day early.
  absl::CivilDay day =
      std::clamp(DayOf(schedule, date) - step, schedule.first_day, schedule.last_day);
  const absl::CivilMonth began(day);
  for (; day >= schedule.first_day && day <= schedule.last_day &&
         std::abs(absl::CivilMonth(day) - began) <= kLongestGapInMonths;
       day += step) {
    if (!schedule.months.empty() && !absl::c_linear_search(schedule.months, day.month())) {
      const absl::CivilMonth month(day);
      day = step > 0 ? absl::CivilDay(month + 1) - 1 : absl::CivilDay(month);
    } else if (FallsOn(schedule, day)) {
      const absl::CivilSecond midnight(day);
      const auto later = std::ranges::partition_point(
          schedule.times, [&](int64_t time) { return DateOf(schedule, midnight + time) <= date; });
      if (step > 0 && later != schedule.times.end()) return midnight + *later;
      if (step < 0 && later != schedule.times.begin()) return midnight + *std::prev(later);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Time> ParseDate(std::string_view text) {
  absl::Time time;
  if (!absl::ParseTime(absl::RFC3339_full, text, &time, nullptr)) return std::nullopt;
  const Time date(absl::ToUnixMicros(time));
  return date >= -kEndOfTime && date <= kEndOfTime ? std::optional(date) : std::nullopt;
}

std::optional<Time> Schedule::NextStart(Time date) const {
  const std::optional<absl::CivilSecond> start = FindStart(*this, date, 1);
  return start ? std::optional(DateOf(*this, *start)) : std::nullopt;
}

std::optional<Time> Schedule::LastStart(Time date) const {
  const std::optional<absl::CivilSecond> start = FindStart(*this, date, -1);
  return start ? std::optional(DateOf(*this, *start)) : std::nullopt;
}

std::optional<Time> Schedule::EndOfPeriod(Time date) const {
  const std::optional<absl::CivilSecond> start =
      lasts == 0 ? std::nullopt : FindStart(*this, date, -1);
  if (!start) return std::nullopt;
  const Time end = DateOf(*this, *start + lasts);
  return end > date ? std::optional(end) : std::nullopt;
}

std::optional<Time> Schedule::NextChange(Time date) const {
  const std::optional<Time> start = NextStart(date);
  const std::optional<Time> end = EndOfPeriod(date);
  return end && (!start || *end < *start) ? end : start;
}

}  // namespace arbiter::engine
