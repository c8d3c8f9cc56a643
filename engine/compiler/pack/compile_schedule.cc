#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/spelling.h"
#include "engine/compiler/pack/compile_definitions.h"
#include "engine/compiler/zones/time_zones.h"

namespace arbiter::engine {
namespace {

using schema::ScheduleDef;

constexpr int64_t kSecondsInDay = 86'400;

int64_t WholeSeconds(Time time) {
  return std::chrono::duration_cast<std::chrono::seconds>(time).count();
}

void AddTimeOfDay(const std::string& text, std::vector<int64_t>& times, PackBuilder& builder) {
  const std::vector<std::string_view> parts = absl::StrSplit(text, ':');
  std::array<uint32_t, 3> numbers{};
  bool is_time = parts.size() == 2 || parts.size() == 3;
  for (size_t i = 0; is_time && i < parts.size(); ++i)
    is_time = absl::SimpleAtoi(parts[i], &numbers[i]) && numbers[i] < (i == 0 ? 24U : 60U);
  if (!is_time) builder.Error(text, "write a time of day from 00:00 to 23:59:59");
  times.push_back(is_time ? (int64_t{numbers[0]} * 60 + numbers[1]) * 60 + numbers[2] : 0);
}

std::vector<int64_t> TimesOfDay(const ScheduleDef& def, PackBuilder& builder) {
  std::vector<int64_t> times;
  if (def.at().has_time()) AddTimeOfDay(def.at().time(), times, builder);
  for (const std::string& time : def.at().times()) AddTimeOfDay(time, times, builder);
  if (times.empty()) times.push_back(0);
  if (const std::optional<Time> every =
          builder.ConstantTime(def.every(), "time between starts", std::chrono::minutes(1))) {
    const int64_t step = std::max<int64_t>(WholeSeconds(*every), 60);
    if (times.size() > 1 || step >= kSecondsInDay)
      builder.Error(def.every(),
                    "every counts on from one time, within a day; choose days with weekdays, days "
                    "and months");
    while (times.back() + step < kSecondsInDay) times.push_back(times.back() + step);
  }
  std::ranges::sort(times);
  return times;
}

std::vector<int> Numbers(const PackBuilder::Strings& texts, int least, int most,
                         PackBuilder& builder) {
  std::vector<int> numbers;
  for (const std::string& text : texts) {
    int number = 0;
    if (!absl::SimpleAtoi(text, &number) || number == 0 || number < least || number > most)
      builder.Error(text, absl::StrCat("this must be a whole number from 1 to ", most,
                                       least < 0 ? ", or -1 for the last day" : ""));
    numbers.push_back(std::clamp(number, least, most));
  }
  return numbers;
}

void ReadDay(const std::string& text, absl::CivilDay& day, PackBuilder& builder) {
  absl::CivilDay read;
  if (absl::ParseCivilTime(text, &read) && read.year() >= 1970 && read.year() <= 9999) {
    day = read;
  } else if (!text.empty()) {
    builder.Error(text, "write a day as in 2027-03-01");
  }
}

}  // namespace

Schedule CompileSchedule(const ScheduleDef& def, PackBuilder& builder) {
  Schedule schedule{
      .times = TimesOfDay(def, builder),
      .days = Numbers(def.days(), -1, 31, builder),
      .months = Numbers(def.months(), 1, 12, builder),
      .lasts = WholeSeconds(
          builder.ConstantTime(def.lasts(), "length", std::chrono::seconds(1)).value_or(Time(0)))};
  for (const int weekday : def.weekdays())
    schedule.weekdays.push_back(FromSchema<absl::Weekday>(weekday));
  ReadDay(def.first_day(), schedule.first_day, builder);
  ReadDay(def.last_day(), schedule.last_day, builder);
  if (const std::optional<absl::TimeZone> zone =
          FindTimeZone(def.has_zone() ? def.zone() : "UTC")) {
    schedule.zone = *zone;
  } else {
    builder.Error(def.zone(), UnknownName("time zone", def.zone(), TimeZoneNames()));
  }
  if (schedule.first_day > schedule.last_day) {
    builder.Error(def.last_day(), "this is before first_day");
    schedule.last_day = schedule.first_day;
  } else if (!schedule.NextStart(Time(0))) {
    builder.Error(def, "no day matches all of this, so it would never start");
  }
  return schedule;
}

}  // namespace arbiter::engine
