#include "engine/abilities/activation.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/abilities/commit.h"
#include "engine/state/holdings.h"
#include "engine/text/names.h"

namespace arbiter::engine {
namespace {

// An ability that is granted several times runs at the highest of their levels.
std::optional<double> GrantedLevel(const Entity& owner, AbilityId ability) {
  std::optional<double> level;
  for (const Grant& grant : owner.grants()) {
    if (grant.ability == ability) level = std::max(grant.level, level.value_or(grant.level));
  }
  return level;
}

MaybeRefusal CheckTags(const Pack& pack, const Entity& owner, AbilityId ability) {
  const Ability& def = pack.abilities[ability];
  const auto refuse = [&](Reason reason, std::string_view why, std::string_view what) {
    return Refusal{.reason = reason, .message = absl::StrCat(pack.Name(ability), why, what)};
  };
  for (const Run& run : owner.runs()) {
    if (pack.catalog.tags.FirstMatch(def.tags, run.def().blocks)) {
      return refuse(Reason::kBlocked, " is blocked by ", pack.Name(run.ability));
    }
  }
  for (const TagId tag : def.blocked_by_tags) {
    if (owner.Has(tag)) return refuse(Reason::kBlocked, " is blocked by the tag ", pack.Name(tag));
  }
  for (const TagId tag : def.requires_tags) {
    if (!owner.Has(tag)) return refuse(Reason::kMissingTags, " needs the tag ", pack.Name(tag));
  }
  return std::nullopt;
}

// Restarts a running ability if it allows that.
MaybeRefusal MakeWay(Transaction& txn, Entity& owner, AbilityId ability) {
  const Ability& def = txn.pack.abilities[ability];
  if (def.instancing == Ability::Instancing::kPerExecution) return std::nullopt;
  if (def.retrigger) EndRunsOf(txn, owner, ability, Ending::kCompleted);
  // Ending the old run can take the grant away, or set off another run.
  if (def.retrigger && !owner.Granted(ability)) {
    return Refusal{.reason = Reason::kNotGranted,
                   .message = "ending the earlier run took its grant away"};
  }
  if (std::ranges::find(owner.runs(), ability, &Run::ability) == owner.runs().end())
    return std::nullopt;
  return Refusal{.reason = Reason::kAlreadyActive,
                 .message = absl::StrCat(txn.pack.Name(ability), " is already running")};
}

MaybeRefusal Start(Transaction& txn, Entity& owner, Run& run) {
  const Ability& def = run.def();
  if (MaybeRefusal refusal = MakeWay(txn, owner, run.ability)) return refusal;

  run.key = txn.state.NewHandle();
  txn.state.Put(owner, run);
  txn.Emit(&owner, AbilityStarted{run.key, run.ability});
  txn.Touched(owner, kAbilitiesAspect);
  HoldTags(txn, owner, def.grants_tags);
  txn.Settle();

  const auto cancelled = [&](const Run& other) {
    return other.key != run.key && txn.pack.catalog.tags.FirstMatch(other.def().tags, def.cancels);
  };
  for (const Handle other : owner.runs().KeysWhere(cancelled))
    EndRun(txn, owner, other, {Ending::kCancelled});

  // What starting set off may have ended the run already, and then it pays nothing.
  if (!def.commits_at_start || owner.runs().Find(run.key) == nullptr) return std::nullopt;
  return Commit(txn, owner, run.ability, FrameOf(run, owner));
}

}  // namespace

MaybeRefusal Activate(Transaction& txn, Entity& owner, const Activation& activation) {
  const std::string& name = txn.pack.Name(activation.ability);
  const Budget::Link link(txn.budget, name);
  if (!txn.budget.Spend(std::ssize(owner.runs()) / 16)) return txn.budget.exceeded();

  const std::optional<double> level = GrantedLevel(owner, activation.ability);
  if (!level) {
    return Refusal{.reason = Reason::kNotGranted,
                   .message = absl::StrCat(Quoted(owner.name()), " has not been granted ", name)};
  }
  Run run{.pack = &txn.pack,
          .ability = activation.ability,
          .level = *level,
          .targets = activation.targets,
          .event = activation.event,
          .request = txn.request};
  run.variables.resize(run.def().body.variables.size());
  if (activation.awaited) run.awaited.emplace();
  if (MaybeRefusal refusal = CheckCommit(txn, owner, run.ability, FrameOf(run, owner)))
    return refusal;
  if (MaybeRefusal refusal = CheckTags(txn.pack, owner, run.ability)) return refusal;

  const Transaction::Savepoint savepoint = txn.Mark();
  if (MaybeRefusal refusal = Start(txn, owner, run)) {
    txn.RollBack(savepoint);
    return refusal;
  }
  txn.RunBranch(owner, run.key, run.def().body.first());
  return std::nullopt;
}

void EndRun(Transaction& txn, Entity& owner, Handle handle, const Completion& completion) {
  const Run* run = owner.runs().Find(handle);
  if (run == nullptr) return;
  const Ability& def = run->def();
  if (run->awaited) {
    txn.endings.emplace_back(run->request, *run->awaited);
    txn.endings.emplace_back(run->request, completion);
  }
  txn.Emit(&owner, AbilityEnded{handle, run->ability, completion.ending});
  txn.state.Erase<Run>(owner, handle);
  if (owner.departed()) return;  // It keeps its last values, tags included.
  txn.Touched(owner, kAbilitiesAspect);
  ReleaseTags(txn, owner, def.grants_tags);
  txn.Settle();
}

void EndRunsOf(Transaction& txn, Entity& owner, AbilityId ability, Ending ending) {
  for (const Handle handle :
       owner.runs().KeysWhere([&](const Run& run) { return run.ability == ability; })) {
    EndRun(txn, owner, handle, {ending});
  }
}

Frame FrameOf(Run& run, const Entity& owner) {
  return {.self = owner.id(),
          .source = owner.id(),
          .target = run.targets.empty() ? EntityId::kNone : run.targets.front(),
          .targets = run.targets,
          .event_source = run.event.source,
          .event_target = run.event.target,
          .level = run.level,
          .amount = run.event.amount,
          .values = run.event.values,
          .variables = absl::MakeSpan(run.variables)};
}

}  // namespace arbiter::engine
