#include "engine/rules/world/calendar.h"

#include <algorithm>

#include "engine/rules/abilities/triggers.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {

std::vector<ScheduleChange> ChangesBetween(const Pack& pack, Time from, Time to) {
  std::vector<ScheduleChange> ends;
  std::vector<ScheduleChange> starts;
  for (const ScheduleId id : pack.followed_schedules) {
    const Schedule& schedule = pack.catalog.schedule_values[id];
    const Time start = schedule.NextStart(from).value_or(Time::max());
    const Time end = schedule.EndOfPeriod(from).value_or(Time::max());
    if (end <= std::min(start, to) ||
        (start <= to && schedule.lasts > 0 && !schedule.EndOfPeriod(to)))
      ends.push_back({Trigger::Kind::kScheduleEnded, id});
    if (start <= to) starts.push_back({Trigger::Kind::kScheduleStarted, id});
  }
  ends.insert(ends.end(), starts.begin(), starts.end());
  return ends;
}

std::optional<Time> NextScheduleChange(const Pack& pack, Time date) {
  std::optional<Time> first;
  for (const ScheduleId id : pack.followed_schedules) {
    const std::optional<Time> next = pack.catalog.schedule_values[id].NextChange(date);
    if (next && (!first || *next < *first)) first = next;
  }
  return first;
}

void FollowCalendar(Transaction& txn, Entity& entity, const std::vector<ScheduleChange>& changes) {
  txn.Touched(entity, kCalendarAspect);
  Propagate(txn);
  for (const auto& [kind, schedule] : changes) OnSchedule(txn, entity, kind, schedule);
}

}  // namespace arbiter::engine
