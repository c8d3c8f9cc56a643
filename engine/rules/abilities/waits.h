// Finds the waiting branches that an occurrence wakes. The caller resumes them, oldest run first.
// All are found before any resumes, so a branch that starts waiting because of an occurrence is not
// woken by that same occurrence.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_WAITS_H_
#define ARBITER_ENGINE_RULES_ABILITIES_WAITS_H_

#include <optional>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// The frame for an ability's formulas. It points into `run`, which must not be a row of the owner.
Frame FrameOf(Run& run, const Entity& owner);

// An up-to-date copy of a run, even if its steps are on the call stack.
Run CurrentCopy(Transaction& txn, const Run& row);

Wakes HearEvent(Transaction& txn, const EventPayload& event, const Aim& aim);
// A run is not woken by its own start, commit or end.
Wakes HearAbility(Transaction& txn, const Entity& owner, Handle run, AbilityId ability,
                  AbilityMoment moment);
// `input` is for a press or a release.
Wakes HearInput(Transaction& txn, const Entity& owner, InputAction action,
                std::optional<TagId> input = std::nullopt);
Wakes HearTargets(Transaction& txn, const Entity& owner, std::optional<AbilityId> ability,
                  const Aim& aim);

// The branches whose `on` entity is leaving the world. They take their `else` path.
Wakes HearDeparture(Transaction& txn, const Entity& entity);

// The `wait_until` steps that read what was touched.
Wakes WaitsOn(Transaction& txn, const Touch& touch);

// These two resume the branches themselves.
void AnnounceEffect(Transaction& txn, Entity& target, const ActiveEffect& effect,
                    EffectMoment moment);
void RecheckWaits(Transaction& txn, const Touch& touch);

// Tests the condition of the `wait_until` that a branch is at, and records which entities the
// condition read. Returns how the wait ends, or nullopt if it continues.
std::optional<Wake::Exit> TestWait(Transaction& txn, Entity& owner, Run& run, StepIndex step);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_WAITS_H_
