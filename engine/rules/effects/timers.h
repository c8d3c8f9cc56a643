// What an active effect's two timers do, and the commands and steps that move them.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_TIMERS_H_
#define ARBITER_ENGINE_RULES_EFFECTS_TIMERS_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

void OnPeriod(Transaction& txn, Entity& target, Handle handle);
void OnExpiry(Transaction& txn, Entity& target, Handle handle);

// Only the fields that are set are changed.
struct EffectEdit {
  std::optional<Time> remaining;
  std::optional<Time> period;
  std::optional<double> rate;
  std::optional<uint32_t> stacks;
  std::vector<std::pair<uint32_t, double>> variables;  // By index.
  bool named = false;  // Whether the edit can remove stacks that ability sets granted.
};
// A handle whose effect is gone is ignored.
void EditEffect(Transaction& txn, Entity& target, Handle handle, const EffectEdit& edit);

// Makes `span` of an effect's time pass at once, or else all that it has left. Its timers that fall
// due run now. A handle whose effect is gone is ignored.
void AdvanceEffect(Transaction& txn, Entity& target, Handle handle, std::optional<Time> span);

// Advances each entity's named clock one step at a time, and runs the timers due at each step.
void AdvanceClock(Transaction& txn, NamedClockId clock, const std::vector<Entity*>& entities,
                  uint32_t steps);

// Pauses, resumes or ends the entity's effects after it goes offline or comes back.
void FollowOffline(Transaction& txn, Entity& entity);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_TIMERS_H_
