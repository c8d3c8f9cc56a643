#include "engine/rules/abilities/run.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "engine/model/derived_state.h"
#include "engine/render/render.h"
#include "engine/rules/abilities/casts.h"
#include "engine/rules/abilities/montages.h"
#include "engine/rules/abilities/waits.h"
#include "engine/rules/effects/active_effect.h"
#include "engine/rules/effects/cues.h"
#include "engine/rules/entities/tags_and_grants.h"
#include "engine/rules/steps/interpreter.h"
#include "engine/rules/steps/runner.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

void RunHooks(Transaction& txn, const Entity& owner, Run& run, Ending ending) {
  const Ability& def = run.def();
  const std::string& name = run.pack->Name(run.ability);
  const Budget::Link link(txn.budget, name);
  Propagate(txn);
  if (ending != Ending::kCompleted)
    RunSteps(txn, def.program, def.on_cancel, FrameOf(run, owner), name);
  RunSteps(txn, def.program, def.on_end, FrameOf(run, owner), name);
}

// A part whose formula has no value is left out.
std::vector<Returned> ResultOf(Transaction& txn, const Entity& owner, Run& run) {
  std::vector<Returned> result;
  for (const auto& [name, formula] : run.def().result) {
    const OrRefusal<Value> value = txn.evaluate.Any(*formula, FrameOf(run, owner));
    if (!value.ok()) continue;
    const auto* entity = std::get_if<EntityId>(&*value);
    if (entity != nullptr && txn.state.Find(*entity) == nullptr) continue;
    Render(WithoutAbsent(txn.state, *value), txn.state, result.emplace_back(name).value);
  }
  return result;
}

}  // namespace

void EndRun(Transaction& txn, Entity& owner, Handle handle, const Completion& completion) {
  const Run* row = owner.runs().Find(handle);
  if (row == nullptr) return;
  const AbilityId ability = row->ability;
  const Ability& def = row->def();
  const bool has_hooks = def.on_cancel != kNoStep || def.on_end != kNoStep;
  std::optional<Run> run;
  const std::shared_ptr<const Payment> paid = row->paid;
  const bool is_heard =
      row->terms() != nullptr && txn.pack.reaction_kinds.contains(Reaction::Kind::kCast);
  if (has_hooks || is_heard || !def.result.empty()) run = CurrentCopy(txn, *row);
  if (row->awaited) {
    txn.endings.emplace_back(row->request, *row->awaited);
    txn.endings.emplace_back(row->request, completion);
    if (run && completion.ending == Ending::kCompleted)
      txn.endings.back().second.result = ResultOf(txn, owner, *run);
  }
  for (const Run::Branch& branch : row->branches)
    AnnounceMontage(txn, owner, *row, branch, MontagePhase::kInterrupted);
  txn.Emit(&owner, AbilityEnded{handle, ability, completion.ending});
  txn.state.Erase<Run>(owner, handle);
  txn.Touched(owner, kAbilitiesAspect);
  if (has_hooks) RunHooks(txn, owner, *run, completion.ending);

  RemoveCues(txn, owner, handle);
  ReleaseTags(txn, owner, def.grants_tags);
  for (const Handle grant : owner.grants().KeysWhere(
           [&](const Grant& each) { return each.leaving && each.ability == ability; }))
    RetireGrant(txn, owner, grant);
  Wakes wakes = HearAbility(txn, owner, handle, ability, AbilityMoment::kEnded);
  Propagate(txn);
  EndChildren(txn, {owner.id(), handle});
  Resume(txn, std::move(wakes));
  if (is_heard)
    AnnounceCast(txn, owner, FrameOf(*run, owner), paid.get(),
                 completion.ending == Ending::kCompleted ? CastMoment::kCompleted
                                                         : CastMoment::kInterrupted);
}

void EndRuns(Transaction& txn, Entity& owner, Ending ending,
             absl::FunctionRef<bool(const Run&)> test) {
  txn.budget.Spend(owner.ScanCost());
  for (const Handle handle : owner.runs().KeysWhere(test)) EndRun(txn, owner, handle, {ending});
}

void EndRunsOf(Transaction& txn, Entity& owner, AbilityId ability, Ending ending) {
  EndRuns(txn, owner, ending, [&](const Run& run) { return run.ability == ability; });
}

bool IsPassive(const Entity& owner, const Run& run) {
  return !run.awaited &&
         (run.def().policy == Ability::Policy::kOnGrant || owner.HoldsTriggerOf(run.def()));
}

bool IsCancellable(const Transaction& txn, const Run& run) {
  const Running* running = FindRunning(txn, run.key);
  return run.def().cancellable && (running == nullptr || !running->uncancellable) &&
         absl::c_none_of(run.branches, [&](const Run::Branch& branch) {
           return run.StepOf(branch).uncancellable;
         });
}

MaybeRefusal CancelRuns(Transaction& txn, Entity& owner, const AbilityQuery& query, Handle spared) {
  std::optional<AbilityId> ignored;
  bool cancelled = false;
  EndRuns(txn, owner, Ending::kCancelled, [&](const Run& run) {
    if (run.key == spared || !txn.pack.Matches(run.ability, query)) return false;
    const bool cancellable = IsCancellable(txn, run);
    cancelled |= cancellable;
    if (!cancellable) ignored = run.ability;
    return cancellable;
  });
  if (cancelled || !ignored) return std::nullopt;
  return Refusal{.reason = Reason::kUncancellable,
                 .message = absl::StrCat(txn.pack.Name(*ignored), " cannot be cancelled now")};
}

}  // namespace arbiter::engine
