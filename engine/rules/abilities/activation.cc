#include "engine/rules/abilities/activation.h"

#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "engine/rules/abilities/casts.h"
#include "engine/rules/abilities/commit.h"
#include "engine/rules/abilities/run.h"
#include "engine/rules/abilities/waits.h"
#include "engine/rules/effects/cues.h"
#include "engine/rules/entities/tags_and_grants.h"
#include "engine/rules/steps/runner.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

// Completes the earlier run of an ability that retriggers.
MaybeRefusal Retrigger(Transaction& txn, Entity& owner, const Run& run) {
  if (!run.def().retrigger || run.free() ||
      run.def().instancing == Ability::Instancing::kPerExecution)
    return std::nullopt;
  EndRuns(txn, owner, Ending::kCompleted,
          [&](const Run& other) { return other.ability == run.ability && !other.free(); });
  // Ending the earlier run can revoke the grant, or trigger another run.
  if (!owner.Granted(run.ability))
    return Refusal{.reason = Reason::kNotGranted,
                   .message = "ending the earlier run took its grant away"};
  if (owner.BusyWith(run.ability)) return AlreadyActive(txn.pack, run.ability);
  return std::nullopt;
}

void CancelReplaceable(Transaction& txn, Entity& owner, Handle newcomer) {
  EndRuns(txn, owner, Ending::kCancelled, [&](const Run& other) {
    return other.key != newcomer && other.group == Group::kReplaceable && IsCancellable(txn, other);
  });
}

void CancelOthers(Transaction& txn, Entity& owner, const Run& run) {
  const Ability& def = run.def();
  for (const Relations* relations : RelationsOf(txn.state, owner, def)) {
    if (!relations->cancels.empty()) CancelRuns(txn, owner, {.tags = relations->cancels}, run.key);
  }
  if (run.group != Group::kIndependent) CancelReplaceable(txn, owner, run.key);
  if (!def.phase) return;
  EndRuns(txn, owner, Ending::kCancelled, [&](const Run& other) {
    return other.def().phase && !txn.pack.catalog.tags.Matches(*def.phase, *other.def().phase) &&
           IsCancellable(txn, other);
  });
}

MaybeRefusal Start(Transaction& txn, Entity& owner, Run& run, const Reactors& changers) {
  const WorldState::Savepoint checked = txn.state.Mark();
  if (MaybeRefusal refusal = Retrigger(txn, owner, run)) return refusal;
  const Ability& def = run.def();
  const Frame frame = FrameOf(run, owner);
  run.key = txn.state.NewHandle();
  txn.state.Put(owner, run);
  txn.Emit(&owner, AbilityStarted{run.key, run.ability});
  txn.Touched(owner, kAbilitiesAspect);
  HoldTags(txn, owner, def.grants_tags);
  for (const CueFormulas& cue : def.cues)
    AddCue(txn, owner, cue, frame, txn.pack.Name(run.ability), run.key);
  Wakes wakes = HearAbility(txn, owner, run.key, run.ability, AbilityMoment::kStarted);
  Propagate(txn);
  if (!run.free()) CancelOthers(txn, owner, run);
  Resume(txn, std::move(wakes));
  if (run.terms() != nullptr)
    AnnounceCast(txn, owner, frame, nullptr, CastMoment::kStarted, changers);

  // Rules triggered by the start may have ended the run already, and then it pays nothing.
  if (!def.commits_at_start || owner.runs().Find(run.key) == nullptr) return std::nullopt;
  return Commit(txn, owner, run, frame, CommitPart::kBoth,
                /*just_checked=*/txn.state.ChangesSince(checked) == 1);
}

}  // namespace

MaybeRefusal Activate(Transaction& txn, Entity& owner, const Activation& activation) {
  const Budget::Link link(txn.budget, txn.pack.Name(activation.ability));
  if (!txn.budget.Spend(owner.ScanCost())) return txn.budget.exceeded();
  const Trace::Scope traced(
      txn.trace, Trace::Kind::kRule, txn.pack.abilities[activation.ability].place,
      [&] { return absl::StrCat(owner.name(), " activates ", txn.pack.Name(activation.ability)); });
  Reactors changers;
  OrRefusal<Run> run = Prepare(txn, owner, activation, &changers);
  if (!run.ok()) return traced.Verdict(run.refusal());

  const Transaction::Savepoint savepoint = txn.Mark();
  MaybeRefusal refusal = Start(txn, owner, *run, changers);
  if (!refusal) refusal = StartSteps(txn, owner, *run);
  if (!refusal) return std::nullopt;
  txn.RollBack(savepoint);
  return traced.Verdict(std::move(refusal));
}

MaybeRefusal TryEach(const Transaction& txn, const Entity& owner, const AbilityQuery& query,
                     absl::FunctionRef<MaybeRefusal(AbilityId)> attempt) {
  if (query.ability) return attempt(*query.ability);
  const Abilities abilities = owner.GrantedWhere(
      [&](const Grant& grant) { return txn.pack.Matches(grant.ability, query); });
  if (abilities.empty()) return NotGranted(owner, "an ability with any of those tags");
  MaybeRefusal first;
  bool started = false;
  for (const AbilityId ability : abilities) {
    MaybeRefusal refusal = attempt(ability);
    started |= !refusal;
    if (!first) first = std::move(refusal);
  }
  return started ? std::nullopt : first;
}

MaybeRefusal SetGroup(Transaction& txn, Entity& owner, Handle handle, Group group) {
  const Run& run = *owner.runs().Find(handle);
  if (run.group == group) return std::nullopt;
  if (group == Group::kReplaceable && !IsCancellable(txn, run))
    return Refusal{.reason = Reason::kUncancellable,
                   .message = "an ability that cannot be cancelled cannot be replaceable"};
  if (MaybeRefusal refusal = CheckGroup(txn.pack, owner, run.ability, group,
                                        [&](const Run& other) { return other.key == handle; }))
    return refusal;
  txn.state.Edit<Run>(owner, handle, [&](Run& row) { row.group = group; });
  if (group != Group::kIndependent) CancelReplaceable(txn, owner, handle);
  return std::nullopt;
}

}  // namespace arbiter::engine
