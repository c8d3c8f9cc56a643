#include "engine/steps/interpreter.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "engine/abilities/activation.h"
#include "engine/abilities/commit.h"
#include "engine/steps/actions.h"

namespace arbiter::engine {
namespace {

class Interpreter {
 public:
  // `run` is a copy of the ability's row, whose variables the frame refers to. A hook has none.
  Interpreter(const StepContext& context, const Program& program, const Run* run)
      : context_(context), txn_(context.txn), program_(program), run_(run) {}

  // Returns whether the steps ran out, as opposed to waiting or being stopped.
  bool RunFrom(StepIndex first) {
    for (next_ = first; next_ != kNoStep && txn_.budget.Spend();) {
      at_ = next_;
      next_ = program_.steps[at_].next;
      std::visit([this](const auto& step) { Do(step); }, program_.steps[at_].action);
      // Any step can set off something that ends this run.
      if (waiting_ || (run_ != nullptr && context_.self.runs().Find(run_->key) == nullptr))
        return false;
    }
    return true;
  }

 private:
  template <typename Action>
  void Do(const Action& step) {
    Perform(context_, step);
  }

  void Do(const IfStep& step) {
    const OrRefusal<bool> test = txn_.evaluate.Boolean(step.test, context_.frame);
    if (context_.Check(test)) next_ = *test ? step.if_true : step.if_false;
  }

  void Do(const EndStep&) {
    next_ = kNoStep;
    if (run_ != nullptr) EndRun(txn_, context_.self, run_->key, {Ending::kCompleted});
  }

  void Do(const CommitStep&) {
    if (MaybeRefusal refusal = Commit(txn_, context_.self, run_->ability, context_.frame)) {
      EndRun(txn_, context_.self, run_->key, {Ending::kFailed, std::move(refusal)});
    }
  }

  // A wait of no time does not pause, so that the budget, and not the clock, bounds a loop of them.
  void Do(const WaitStep& step) {
    const OrRefusal<double> seconds = txn_.evaluate.Number(step.seconds, context_.frame);
    if (!context_.Check(seconds)) return;
    const OrRefusal<Time> length = CheckedTime(std::max(*seconds, 0.0), "wait", Time(0));
    if (!context_.Check(length) || *length == Time(0)) return;
    waiting_ = true;
    txn_.state.Edit<Run>(context_.self, run_->key, [&](Run& row) {
      row.variables = run_->variables;
      row.branches.push_back({at_, txn_.state.NewTimer(txn_.state.now() + *length)});
    });
  }

  const StepContext& context_;
  Transaction& txn_;
  const Program& program_;
  const Run* run_;
  StepIndex at_ = kNoStep;
  StepIndex next_ = kNoStep;
  bool waiting_ = false;
};

}  // namespace

void RunHook(Transaction& txn, const Program& hook, const Frame& frame, std::string_view rule) {
  std::vector<Value> variables(hook.variables.size());
  Frame with_variables = frame;
  with_variables.variables = absl::MakeSpan(variables);
  Interpreter({txn, with_variables, *txn.state.Find(frame.self), rule}, hook, nullptr)
      .RunFrom(hook.first());
}

void RunBranch(Transaction& txn, Entity& owner, Handle handle, StepIndex step) {
  const Run* row = owner.runs().Find(handle);
  if (row == nullptr) return;
  Run run = *row;
  const Frame frame = FrameOf(run, owner);
  if (!Interpreter({txn, frame, owner, run.pack->Name(run.ability)}, run.def().body, &run)
           .RunFrom(step))
    return;
  if (owner.runs().Find(handle)->branches.empty()) {
    EndRun(txn, owner, handle, {Ending::kCompleted});
  } else {
    txn.state.Edit<Run>(owner, handle,
                        [&](Run& shared) { shared.variables = std::move(run.variables); });
  }
}

void OnWake(Transaction& txn, Entity& owner, Handle handle, const Timer& timer) {
  StepIndex next = kNoStep;
  txn.state.Edit<Run>(owner, handle, [&](Run& run) {
    auto* branch = std::ranges::find(run.branches, timer, &Run::Branch::wake);
    next = run.def().body.steps[branch->step].next;
    run.branches.erase(branch);
  });
  RunBranch(txn, owner, handle, next);
}

}  // namespace arbiter::engine
