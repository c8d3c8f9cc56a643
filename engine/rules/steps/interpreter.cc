#include "engine/rules/steps/interpreter.h"

#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/algorithm/container.h"

namespace arbiter::engine {
namespace {

struct Chooser {
  const StepContext& context;
  const Program& program;
  const Step& step;
  StepIndex inside;  // The first step nested under `step`.

  StepIndex operator()(const JumpStep&) const { return step.next; }

  StepIndex operator()(const IfStep& choice) const {
    Reader read = context.Read();
    const bool passes = read.Or(choice.test, false);
    if (!context.Check(read.refusal())) return step.next;
    return passes ? inside : step.otherwise;
  }

  StepIndex operator()(const LoopStep& loop) const {
    Reader read = context.Read();
    Value over = read.Or(loop.over, Value());
    if (const double* times = std::get_if<double>(&over); times != nullptr && *times > kMaxRounds)
      read.Refuse(
          {.reason = Reason::kBudgetExceeded, .message = "a loop has at most 1,000,000 rounds"});
    if (!context.Check(read.refusal())) return step.next;
    context.Bind(loop.slot, std::move(over));
    context.Bind(loop.slot + 1, 0.0);
    return inside;
  }

  StepIndex operator()(const RoundStep& round) const {
    std::optional<Value> each =
        NextRound(context.frame.variables[round.slot], context.frame.variables[round.slot + 1]);
    if (!each) return step.next;
    context.Bind(round.as, *std::move(each));
    Reader read = context.Read();
    const bool goes_on = read.Or(round.test, true);
    return context.Check(read.refusal()) && goes_on ? inside : step.next;
  }

  StepIndex operator()(const AtomicStep& block) const {
    Transaction& txn = context.txn;
    StepState& state = context.state;
    const Transaction::Savepoint savepoint = txn.Mark();
    const ValueList variables(context.frame.variables.begin(), context.frame.variables.end());
    const Aim aim = *context.frame.aim;
    const bool delivered = state.delivered;
    txn.budget.Spend(static_cast<int64_t>(BytesOf(variables) / 512 + aim.targets.size() / 64));

    const auto has_ended = [&] {
      return context.run != Handle::kNone && context.self.runs().Find(context.run) == nullptr;
    };
    StepIndex at = inside;
    ++state.atomic_depth;
    while (at >= inside && at < block.then && !state.failure && !has_ended() && txn.budget.Spend())
      at = TakeStep(context, program, at);
    --state.atomic_depth;
    MaybeRefusal failure = std::exchange(state.failure, std::nullopt);
    if (!failure) return at;

    txn.RollBack(savepoint);
    absl::c_copy(variables, context.frame.variables.begin());
    state.delivered = delivered;
    if (state.run != nullptr) {
      state.run->aim = aim;
      state.frame->target = aim.targets.empty() ? EntityId::kNone : aim.targets.front();
    }
    if (txn.trace != nullptr) txn.trace->Add(Trace::Kind::kNote, "it fails: " + failure->message);
    if (block.has_else) return step.otherwise;
    return Fail(*std::move(failure), /*undoes=*/true);
  }

  StepIndex operator()(const FailStep& fail) const {
    return Fail(RefusedWith(context.rule, fail.code), fail.undoes);
  }

  StepIndex Fail(Refusal refusal, bool undoes) const {
    if (context.state.atomic_depth == 0 && context.state.run != nullptr) {
      context.state.stop = {std::move(refusal), undoes};
    } else {
      context.Check(refusal);
    }
    return step.next;
  }

  // Counts a round, and gives its number or its entry. Nothing if there is none left.
  std::optional<Value> NextRound(const Value& over, Value& count) const {
    auto* done = std::get_if<double>(&count);
    if (done == nullptr) return std::nullopt;
    if (const double* times = std::get_if<double>(&over))
      return *done + 1 <= *times ? std::optional<Value>((*done)++) : std::nullopt;
    const auto* values = std::get_if<Collection>(&over);
    while (values != nullptr && *done >= 0 &&
           *done < static_cast<double>((*values)->values.size())) {
      const Value& value = (*values)->values[static_cast<size_t>((*done)++)];
      const auto* effect = std::get_if<RowRef>(&value);
      if (effect == nullptr || context.txn.view.FactsOf(*effect)) return value;
    }
    const EntityList* list = std::get_if<EntityList>(&over);
    while (list != nullptr && *done >= 0 && *done < static_cast<double>(list->size())) {
      const EntityId entity = (*list)[static_cast<size_t>((*done)++)];
      if (context.txn.state.FindPresent(entity) != nullptr) return entity;
    }
    return std::nullopt;
  }
};

}  // namespace

StepIndex TakeStep(const StepContext& context, const Program& program, StepIndex at) {
  const Step& step = program.steps[at];
  const Trace::Scope traced(step.label.empty() ? nullptr : context.txn.trace, Trace::Kind::kStep,
                            step.place, [&] { return "step " + step.label; });
  if (const ControlFlow* choice = std::get_if<ControlFlow>(&step.action))
    return std::visit(Chooser{context, program, step, at + 1}, *choice);
  do {
    std::visit([&](const auto& action) { Perform(context, action); },
               std::get<Action>(step.action));
  } while (context.state.again);
  return step.next;
}

void RunSteps(Transaction& txn, const Program& program, StepIndex first, const Frame& frame,
              std::string_view rule) {
  if (first >= program.steps.size() || txn.muted) return;
  StepState state;
  const StepContext context{txn, frame, *txn.state.Find(frame.self), rule, state};
  for (StepIndex at = first; at != kNoStep && txn.budget.Spend();)
    at = TakeStep(context, program, at);
}

void RunHook(Transaction& txn, const Program& hook, const Frame& frame, std::string_view rule) {
  if (hook.empty()) return;
  std::vector<Value> variables(hook.variables.size());
  RunSteps(txn, hook, 0, frame.With(absl::MakeSpan(variables)), rule);
}

}  // namespace arbiter::engine
