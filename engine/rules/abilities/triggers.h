// Starts and cancels abilities in answer to gameplay events, tags, grants and avatars. One occasion
// starts an ability once, however many of its triggers or grants match. A refusal is reported, and
// the rest go on.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_TRIGGERS_H_
#define ARBITER_ENGINE_RULES_ABILITIES_TRIGGERS_H_

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Tries the triggers on the event's own tag, then those on each parent tag. Then resumes the
// branches that were waiting for the event. The event's target must be in the world.
void SendEvent(Transaction& txn, const EventPayload& event, const Aim& aim = kNoAim,
               const Context& context = kNoContext);

// A signal is handled some time after its cause, so these handlers check the current state.
void OnSignal(Transaction& txn, Entity& owner, const Signal::Tag& signal);
void OnSignal(Transaction& txn, Entity& owner, const Signal::Granted& signal);
void OnSignal(Transaction& txn, Entity& owner, const Signal::Revoked& signal);
void OnSignal(Transaction& txn, Entity& owner, const Signal::Avatar& signal);

// `kind` says whether the schedule has started or ended.
void OnSchedule(Transaction& txn, Entity& owner, Trigger::Kind kind, ScheduleId schedule);

// Starts the `on_grant` abilities that waited for the entity to finish spawning.
void OnSpawned(Transaction& txn, Entity& owner);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_TRIGGERS_H_
