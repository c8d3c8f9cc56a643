#include "engine/rules/steps/runner.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/rules/abilities/activation.h"
#include "engine/rules/abilities/casts.h"
#include "engine/rules/abilities/commit.h"
#include "engine/rules/abilities/montages.h"
#include "engine/rules/abilities/run.h"
#include "engine/rules/abilities/triggers.h"
#include "engine/rules/abilities/waits.h"
#include "engine/rules/effects/cues.h"
#include "engine/rules/steps/interpreter.h"

namespace arbiter::engine {
namespace {

// Each handler of a task or a wake returns the step that its branch goes on at, or kNoStep if the
// branch has paused or is over.
struct RunStack {
  absl::InlinedVector<const Running*, 4> runs;
};

class Runner {
 public:
  Runner(Transaction& txn, Entity& owner, Run& row)
      : txn_(txn),
        owner_(owner),
        run_(row),
        steps_(row.def().program.steps),
        frame_(FrameOf(run_, owner)),
        state_{.run = &run_,
               .frame = &frame_,
               .guards_cost = !row.free() && (row.def().has_cost() || row.paid != nullptr)},
        context_{txn, frame_, owner, row.pack->Name(row.ability), state_, row.key},
        running_{&run_} {
    txn_.Get<RunStack>().runs.push_back(&running_);
  }
  ~Runner() {
    std::erase_if(txn_.wakes, [&](const Wake& wake) { return wake.run == run_.key; });
    txn_.Get<RunStack>().runs.pop_back();
  }
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  // Returns a refusal only for a run that is starting.
  MaybeRefusal RunToRest(Wake first) {
    const bool starts = first.exit == Wake::Exit::kStart;
    const Transaction::Savepoint woken = txn_.Mark();
    FollowWakes(std::move(first));
    if (!state_.stop) return std::nullopt;
    auto [refusal, undoes] = *std::exchange(state_.stop, std::nullopt);
    refusal.ready_at = {};  // It may be another ability's, and must not queue this one.
    if (undoes && starts) return refusal;
    if (undoes) {
      txn_.RollBack(woken);
      run_ = *row();
      if (run_.paid != nullptr) Refund(txn_, owner_, *run_.paid);
    }
    txn_.Report(owner_, context_.rule, refusal);
    End({Ending::kFailed, std::move(refusal)});
    return std::nullopt;
  }

 private:
  void FollowWakes(Wake first) {
    for (std::optional<Wake> wake = std::move(first); wake; wake = NextWake()) {
      Follow(Hear(*std::move(wake)));
      while (!unstarted_.empty() && IsLive()) {
        const StepIndex next = unstarted_.back();
        unstarted_.pop_back();
        Follow(next);
      }
      if (!IsLive()) return;
    }
    if (row()->branches.empty()) {
      End({Ending::kCompleted});
      return;
    }
    txn_.state.Edit<Run>(owner_, run_.key, [&](Run& stored) {
      stored.variables = std::move(run_.variables);
      stored.aim = std::move(run_.aim);
      stored.event = std::move(run_.event);
      stored.waited = run_.waited;
      if (state_.delivered) stored.paid = nullptr;
    });
  }

  // The stored row has the latest branches and group. It can go null: any step may end the run.
  const Run* row() const { return owner_.runs().Find(run_.key); }
  bool IsLive() const { return row() != nullptr && !state_.stop && !txn_.budget.exceeded(); }
  Time now() const { return txn_.state.now(); }
  void End(const Completion& completion) { EndRun(txn_, owner_, run_.key, completion); }

  void Follow(StepIndex at) {
    while (at != kNoStep && IsLive() && txn_.budget.Spend()) {
      running_.uncancellable = steps_[at].uncancellable;
      const Task* task = std::get_if<Task>(&steps_[at].action);
      if (task == nullptr) {
        at = TakeStep(context_, run_.def().program, at);
        continue;
      }
      const Trace::Scope traced(steps_[at].label.empty() ? nullptr : txn_.trace, Trace::Kind::kStep,
                                steps_[at].place, [&] { return "step " + steps_[at].label; });
      at = std::visit([&](const auto& step) { return Do(step, at); }, *task);
    }
    running_.uncancellable = false;
  }

  // In order of priority: a queued wake, a montage that is due, then a `wait_until` that the run's
  // own variables have made true.
  std::optional<Wake> NextWake() {
    if (const auto queued = std::ranges::find(txn_.wakes, run_.key, &Wake::run);
        queued != txn_.wakes.end()) {
      Wake wake = std::move(*queued);
      txn_.wakes.erase(queued);
      return wake;
    }
    // NOLINTNEXTLINE(modernize-loop-convert): testing a wait can replace the row.
    for (size_t i = 0; i < row()->branches.size(); ++i) {
      const Run::Branch& branch = row()->branches[i];
      const StepIndex at = branch.step;
      if (branch.rate != 0 && branch.wake->due <= now())
        return Wake{&owner_, run_.key, at, Wake::Exit::kTimer};
      const auto* wait = steps_[at].as<WaitStep>();
      if (wait == nullptr || !std::holds_alternative<WaitStep::Until>(wait->what)) continue;
      if (const std::optional<Wake::Exit> exit = TestWait(txn_, owner_, run_, at))
        return Wake{&owner_, run_.key, at, *exit};
    }
    return std::nullopt;
  }

  StepIndex Hear(Wake wake) {
    if (wake.exit == Wake::Exit::kStart) return wake.step;
    const Run::Branch* branch = row()->BranchAt(wake.step);
    if (branch == nullptr || !txn_.budget.Spend()) return kNoStep;
    if (const auto* play = steps_[wake.step].as<PlayStep>()) return GoOnPlaying(*play, *branch);
    if (wake.event) run_.event = *std::move(wake.event);
    if (wake.aim) run_.aim = *std::move(wake.aim);
    frame_ = FrameOf(run_, owner_);
    // A condition whose formula fails during the wait, as when its entity leaves, takes `else`.
    return Leave(wake.step, wake.exit == Wake::Exit::kSkip ? Wake::Exit::kElse : wake.exit);
  }

  void Pause(Run::Branch branch) {
    branch.pause = txn_.state.NewPause();
    txn_.state.Edit<Run>(owner_, run_.key, [&](Run& stored) {
      stored.branches.insert(
          std::ranges::upper_bound(stored.branches, branch.step, {}, &Run::Branch::step),
          std::move(branch));
    });
  }

  StepIndex Leave(StepIndex at, Wake::Exit exit) {
    txn_.state.Edit<Run>(owner_, run_.key, [&](Run& stored) {
      run_.waited = now() - stored.BranchAt(at)->since;
      frame_.waited = ToSeconds(run_.waited);
      stored.branches.erase(stored.BranchAt(at));
    });
    if (exit == Wake::Exit::kSkip) return steps_[at].next;
    return exit == Wake::Exit::kThen ? at + 1 : steps_[at].otherwise;
  }

  StepIndex Do(const CommitStep& step, StepIndex at) {
    if (MaybeRefusal refusal = Commit(txn_, owner_, run_, frame_, step.part))
      End({Ending::kFailed, std::move(refusal)});
    return steps_[at].next;
  }

  StepIndex Do(const EndStep& step, StepIndex) {
    End({step.cancelled ? Ending::kCancelled : Ending::kCompleted});
    return kNoStep;
  }

  StepIndex Do(const SetGroupStep& step, StepIndex at) {
    context_.Check(SetGroup(txn_, owner_, run_.key, step.group));
    return steps_[at].next;
  }

  StepIndex Do(const AddCueStep& step, StepIndex at) {
    AddCue(txn_, owner_, step.cue, frame_, context_.rule, run_.key);
    return steps_[at].next;
  }

  StepIndex Do(const RemoveCueStep& step, StepIndex at) {
    RemoveCues(txn_, owner_, run_.key, step.tag);
    return steps_[at].next;
  }

  StepIndex Do(const ForkStep& step, StepIndex) {
    unstarted_.insert(unstarted_.end(), step.branches.rbegin(), step.branches.rend());
    return kNoStep;
  }

  StepIndex Do(const JoinStep& step, StepIndex) {
    const StepIndex after = steps_[step.fork].next;
    const auto is_inside = [&](StepIndex at) { return at > step.fork && at < after; };
    const auto waits_inside = [&](const Run::Branch& branch) { return is_inside(branch.step); };
    if (!step.race)
      return absl::c_any_of(unstarted_, is_inside) || absl::c_any_of(row()->branches, waits_inside)
                 ? kNoStep
                 : after;

    std::erase_if(unstarted_, is_inside);
    std::erase_if(txn_.wakes,
                  [&](const Wake& wake) { return wake.run == run_.key && is_inside(wake.step); });
    txn_.state.Edit<Run>(owner_, run_.key, [&](Run& stored) {
      for (const Run::Branch& branch : stored.branches) {
        if (waits_inside(branch))
          AnnounceMontage(txn_, owner_, stored, branch, MontagePhase::kInterrupted);
      }
      stored.branches.erase(std::ranges::remove_if(stored.branches, waits_inside).begin(),
                            stored.branches.end());
    });
    return after;
  }

  // A wait of no time does not pause, so that the budget, and not the clock, bounds a loop of them.
  StepIndex Do(const WaitStep& step, StepIndex at) {
    const bool for_time = std::holds_alternative<WaitStep::ForTime>(step.what);
    Reader read = context_.Read();
    std::optional<Time> timeout =
        read.GetTime(step.timeout, for_time ? "wait" : "timeout", Time(0));
    if (for_time && !step.on_wall_clock)
      timeout = AdjustedTime(run_.terms(), Quantity::kWaits, timeout);
    Run::Branch branch{.step = at, .since = now()};
    if (!for_time) branch.watched = {read.Or(step.on, owner_.id())};
    if (!context_.Check(read.refusal())) return steps_[at].next;
    if (timeout) {
      const ClockId clock = step.on_wall_clock ? ClockId::kWall : ClockId::kWorld;
      branch.wake = {clock, txn_.state.moment().On(clock) + *timeout, txn_.state.NewOrder()};
    }
    Pause(std::move(branch));

    std::optional<Wake::Exit> exit = IsOverAlready(step, at);
    if (!exit && timeout == Time(0)) exit = Wake::Exit::kElse;
    return exit ? Leave(at, *exit) : kNoStep;
  }

  std::optional<Wake::Exit> IsOverAlready(const WaitStep& step, StepIndex at) {
    if (std::holds_alternative<WaitStep::Until>(step.what)) return TestWait(txn_, owner_, run_, at);
    // A repeat has the aim that was chosen the first time, and no player confirms it.
    const bool repeats = run_.terms() != nullptr && run_.terms()->repeat;
    if (repeats && std::holds_alternative<WaitStep::ForTargets>(step.what))
      return run_.aim.empty() ? Wake::Exit::kElse : Wake::Exit::kThen;
    const auto* input = std::get_if<WaitStep::ForInput>(&step.what);
    if (repeats && input != nullptr)
      return input->action == InputAction::kConfirm || input->action == InputAction::kRelease
                 ? Wake::Exit::kThen
                 : Wake::Exit::kElse;
    const bool is_held = run_.input && owner_.inputs().Find(*run_.input) != nullptr;
    return input != nullptr && input->action == InputAction::kRelease && !is_held
               ? std::optional(Wake::Exit::kThen)
               : std::nullopt;
  }

  StepIndex Do(const PlayStep& step, StepIndex at) {
    const Montage& montage = run_.pack->montages[step.montage];
    Reader read = context_.Read();
    Run::Branch branch{.step = at, .since = now(), .rate = read.Or(step.rate, 1.0)};
    if (branch.rate <= 0)
      read.Refuse(
          {.reason = Reason::kInvalidTime,
           .message = absl::StrCat("a rate must be more than 0, but this is ", branch.rate)});
    if (!context_.Check(read.refusal())) return steps_[at].next;

    branch.rate = AdjustedRate(run_.terms(), montage, branch.rate);

    // Interrupted branches resume only after this one has the slot, so the last to play keeps it.
    Wakes interrupted = InterruptMontages(txn_, owner_, montage.slot);
    branch.wake = txn_.state.NewTimer(NextMoment(montage, branch));
    AnnounceMontage(txn_, owner_, run_, branch, MontagePhase::kStarted);
    Pause(std::move(branch));
    Resume(txn_, std::move(interrupted));
    return kNoStep;
  }

  StepIndex GoOnPlaying(const PlayStep& step, Run::Branch branch) {
    const Montage& montage = run_.pack->montages[step.montage];
    if (branch.rate == 0) {
      if (step.has_else) return Leave(branch.step, Wake::Exit::kElse);
      End({Ending::kCancelled});
      return kNoStep;
    }
    if (branch.wake->due > now()) return kNoStep;
    if (branch.notified == montage.notifies.size()) {
      AnnounceMontage(txn_, owner_, run_, branch, MontagePhase::kCompleted);
      return Leave(branch.step, Wake::Exit::kThen);
    }
    const TagId notify = montage.notifies[branch.notified++].event;
    branch.wake = txn_.state.NewTimer(NextMoment(montage, branch));
    txn_.state.Edit<Run>(owner_, run_.key,
                         [&](Run& stored) { *stored.BranchAt(branch.step) = branch; });
    SendEvent(txn_, {notify, owner_.id(), owner_.id()}, kNoAim, run_.context);
    return kNoStep;
  }

  Transaction& txn_;
  Entity& owner_;
  Run& run_;  // A copy of the row.
  const std::vector<Step>& steps_;
  Frame frame_;
  StepState state_;
  const StepContext context_;
  Running running_;
  std::vector<StepIndex> unstarted_;  // Fork branches yet to start. The next one is last.
};

MaybeRefusal RunFrom(Transaction& txn, Wake wake) {
  if (txn.muted) return std::nullopt;
  const Run* row = wake.owner->runs().Find(wake.run);
  if (row == nullptr) return std::nullopt;
  const Run::Branch* branch = row->BranchAt(wake.step);
  if (wake.pause && (branch == nullptr || branch->pause != wake.pause)) return std::nullopt;
  if (FindRunning(txn, wake.run) != nullptr) {
    txn.budget.Spend(std::ssize(txn.wakes) / 64);
    txn.wakes.push_back(std::move(wake));
    return std::nullopt;
  }
  // A start or a timer is already a link of the chain.
  std::optional<Budget::Link> link;
  if (wake.exit != Wake::Exit::kStart && wake.exit != Wake::Exit::kTimer)
    link.emplace(txn.budget, row->pack->Name(row->ability));
  const Trace::Scope traced(wake.exit == Wake::Exit::kStart ? nullptr : txn.trace,
                            Trace::Kind::kRule, row->def().program.steps[wake.step].place, [&] {
                              return absl::StrCat(row->pack->Name(row->ability), " goes on for ",
                                                  wake.owner->name());
                            });
  Run run = *row;
  return Runner(txn, *wake.owner, run).RunToRest(std::move(wake));
}

}  // namespace

const Running* FindRunning(const Transaction& txn, Handle run) {
  const RunStack* stack = txn.Find<RunStack>();
  if (stack == nullptr) return nullptr;
  const auto* found =
      absl::c_find_if(stack->runs, [&](const Running* each) { return each->run->key == run; });
  return found == stack->runs.end() ? nullptr : *found;
}

void Resume(Transaction& txn, Wake wake) { RunFrom(txn, std::move(wake)); }

void Resume(Transaction& txn, Wakes wakes) {
  for (Wake& wake : wakes) Resume(txn, std::move(wake));
}

// The steps that pay an extra cost can write to the variables of `run`, which the row does not
// have.
MaybeRefusal StartSteps(Transaction& txn, Entity& owner, Run& run) {
  Wake start{&owner, run.key, 0, Wake::Exit::kStart};
  if (txn.may_shortcut() && !txn.muted && run.def().extra_costs.empty() &&
      owner.runs().Find(run.key) != nullptr) {
    return Runner(txn, owner, run).RunToRest(std::move(start));
  }
  return RunFrom(txn, std::move(start));
}

void OnWake(Transaction& txn, Entity& owner, Handle handle, const Timer& timer) {
  const StepIndex step =
      std::ranges::find(owner.runs().Find(handle)->branches, timer, &Run::Branch::wake)->step;
  Resume(txn, {&owner, handle, step, Wake::Exit::kTimer});
}

}  // namespace arbiter::engine
