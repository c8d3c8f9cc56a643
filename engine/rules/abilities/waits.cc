#include "engine/rules/abilities/waits.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "engine/rules/effects/query.h"
#include "engine/rules/steps/runner.h"

namespace arbiter::engine {
namespace {

// Calls `hear` with a Wake for each branch that listens to `entity` at a wait of this kind. `hear`
// may change the Wake, and returns whether to keep it.
template <typename Kind>
Wakes CollectWakes(Transaction& txn, EntityId entity,
                   absl::FunctionRef<bool(const Kind&, const Run&, Wake&)> hear) {
  Wakes wakes;
  if (!txn.state.HasListeners(entity)) return wakes;
  const std::vector<RowRef> listeners = txn.state.Listeners(entity);
  txn.budget.Spend(std::ssize(listeners) / 16);
  for (const RowRef& listener : listeners) {
    Entity* owner = txn.state.Find(listener.entity);
    const Run& run = *owner->runs().Find(listener.handle);
    for (const Run::Branch& branch : run.branches) {
      const auto* wait = run.StepOf(branch).as<WaitStep>();
      const Kind* kind = wait == nullptr ? nullptr : std::get_if<Kind>(&wait->what);
      Wake wake{owner, run.key, branch.step, Wake::Exit::kThen, branch.pause};
      if (kind != nullptr && absl::c_binary_search(branch.watched, entity) &&
          hear(*kind, run, wake))
        wakes.push_back(std::move(wake));
    }
  }
  return wakes;
}

bool IsQueued(const Transaction& txn, const Wake& wake) {
  return absl::c_any_of(txn.wakes, [&](const Wake& queued) {
    return queued.run == wake.run && queued.step == wake.step;
  });
}

}  // namespace

Frame FrameOf(Run& run, const Entity& owner) {
  return {.self = owner.id(),
          .source = owner.id(),
          .target = run.aim.targets.empty() ? EntityId::kNone : run.aim.targets.front(),
          .level = run.level,
          .amount = run.event.amount,
          .waited = ToSeconds(run.waited),
          .aim = &run.aim,
          .event = &run.event,
          .context = &run.context,
          .values = run.values,
          .variables = absl::MakeSpan(run.variables)};
}

Run CurrentCopy(Transaction& txn, const Run& row) {
  txn.budget.Spend(WeightOf(row) - 2);
  const Running* running = FindRunning(txn, row.key);
  return running == nullptr ? row : *running->run;
}

Wakes HearEvent(Transaction& txn, const EventPayload& event, const Aim& aim) {
  return CollectWakes<WaitStep::ForEvent>(
      txn, event.target, [&](const WaitStep::ForEvent& wait, const Run& row, Wake& wake) {
        if (wait.exact ? event.tag != wait.event
                       : !txn.pack.catalog.tags.Matches(*event.tag, wait.event))
          return false;
        wake.event = event;
        if (!aim.empty()) wake.aim = aim;
        if (wait.test == nullptr) return true;

        Run run = CurrentCopy(txn, row);
        run.event = event;
        if (wake.aim) run.aim = aim;
        const OrRefusal<bool> passes = txn.evaluate.Boolean(*wait.test, FrameOf(run, *wake.owner));
        txn.Report(*wake.owner, run.pack->Name(run.ability), passes.failure());
        return passes.ok() && *passes;
      });
}

Wakes HearAbility(Transaction& txn, const Entity& owner, Handle run, AbilityId ability,
                  AbilityMoment moment) {
  return CollectWakes<WaitStep::ForAbility>(
      txn, owner.id(), [&](const WaitStep::ForAbility& wait, const Run& row, Wake&) {
        return wait.when == moment && row.key != run && txn.pack.Matches(ability, wait.query);
      });
}

Wakes HearInput(Transaction& txn, const Entity& owner, InputAction action,
                std::optional<TagId> input) {
  Wakes wakes = CollectWakes<WaitStep::ForInput>(
      txn, owner.id(), [&](const WaitStep::ForInput& wait, const Run& run, Wake& wake) {
        if (wait.action == action) return !input || run.input == input;
        wake.exit = Wake::Exit::kElse;
        return wait.action == InputAction::kConfirm && action == InputAction::kCancel;
      });
  if (action != InputAction::kCancel) return wakes;
  for (const Wake& aiming : HearTargets(txn, owner, std::nullopt, {}))
    wakes.push_back({aiming.owner, aiming.run, aiming.step, Wake::Exit::kElse, aiming.pause});
  std::ranges::stable_sort(wakes, {}, &Wake::run);
  return wakes;
}

Wakes HearTargets(Transaction& txn, const Entity& owner, std::optional<AbilityId> ability,
                  const Aim& aim) {
  return CollectWakes<WaitStep::ForTargets>(
      txn, owner.id(), [&](const WaitStep::ForTargets&, const Run& run, Wake& wake) {
        wake.aim = aim;
        return ability.value_or(run.ability) == run.ability;
      });
}

void AnnounceEffect(Transaction& txn, Entity& target, const ActiveEffect& effect,
                    EffectMoment moment) {
  if (!txn.state.HasListeners(target.id())) return;
  Resume(txn,
         CollectWakes<WaitStep::ForEffect>(
             txn, target.id(), [&](const WaitStep::ForEffect& wait, const Run& row, Wake& wake) {
               if (wait.when != moment) return false;
               Run run = CurrentCopy(txn, row);
               wake.event = {
                   .source = effect.source, .target = target.id(), .values = effect.values};
               return Matches(txn, effect, wait.query, FrameOf(run, *wake.owner));
             }));
}

Wakes HearDeparture(Transaction& txn, const Entity& entity) {
  const auto gives_up = [](const auto&, const Run&, Wake& wake) {
    wake.exit = Wake::Exit::kElse;
    return true;
  };
  Wakes wakes = CollectWakes<WaitStep::ForEvent>(txn, entity.id(), gives_up);
  absl::c_move(CollectWakes<WaitStep::ForEffect>(txn, entity.id(), gives_up),
               std::back_inserter(wakes));
  absl::c_move(CollectWakes<WaitStep::ForAbility>(txn, entity.id(), gives_up),
               std::back_inserter(wakes));
  std::ranges::stable_sort(wakes, {}, &Wake::run);
  return wakes;
}

Wakes WaitsOn(Transaction& txn, const Touch& touch) {
  return CollectWakes<WaitStep::Until>(
      txn, touch.entity->id(), [&](const WaitStep::Until& wait, const Run&, Wake&) {
        return ((wait.condition->reads.all() | kPlacementAspect) & touch.aspects) != 0;
      });
}

// Each wait is tested just before it would resume, since an earlier one may change the answer.
void RecheckWaits(Transaction& txn, const Touch& touch) {
  for (Wake& wake : WaitsOn(txn, touch)) {
    const Run* row = wake.owner->runs().Find(wake.run);
    if (row == nullptr || row->BranchAt(wake.step) == nullptr || IsQueued(txn, wake) ||
        !txn.budget.Spend())
      continue;
    Run run = CurrentCopy(txn, *row);
    if (const std::optional<Wake::Exit> exit = TestWait(txn, *wake.owner, run, wake.step)) {
      wake.exit = *exit;
      wake.pause.reset();
      Resume(txn, std::move(wake));
    }
  }
}

std::optional<Wake::Exit> TestWait(Transaction& txn, Entity& owner, Run& run, StepIndex step) {
  const auto& wait = std::get<WaitStep::Until>(run.def().program.steps[step].as<WaitStep>()->what);
  EntityList read;
  Frame frame = FrameOf(run, owner).Live();
  frame.log = &read;
  const OrRefusal<bool> met = txn.evaluate.Boolean(*wait.condition, frame);
  txn.Report(owner, run.pack->Name(run.ability), met.failure());
  if (!met.ok()) return Wake::Exit::kSkip;
  if (*met) return Wake::Exit::kThen;

  MakeSet(read);
  if (read != owner.runs().Find(run.key)->BranchAt(step)->watched)
    txn.state.Edit<Run>(owner, run.key,
                        [&](Run& row) { row.BranchAt(step)->watched = std::move(read); });
  return std::nullopt;
}

}  // namespace arbiter::engine
