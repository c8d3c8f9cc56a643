// What happens in a world when its schedules start and end.

#ifndef ARBITER_ENGINE_RULES_WORLD_CALENDAR_H_
#define ARBITER_ENGINE_RULES_WORLD_CALENDAR_H_

#include <optional>
#include <vector>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

struct ScheduleChange {
  Trigger::Kind kind;
  ScheduleId schedule;
};

// The followed schedules that end or start after `from` and by `to`. Each is there at most once for
// either, and the ends come first.
std::vector<ScheduleChange> ChangesBetween(const Pack& pack, Time from, Time to);

// When a followed schedule next starts or ends after `date`.
std::optional<Time> NextScheduleChange(const Pack& pack, Time date);

// Updates all of an entity's rules that read the calendar, and then tries its triggers.
void FollowCalendar(Transaction& txn, Entity& entity, const std::vector<ScheduleChange>& changes);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_WORLD_CALENDAR_H_
