#include "engine/rules/steps/interpreter.h"

#include <optional>
#include <string_view>
#include <utility>
#include <variant>

namespace arbiter::engine {
namespace {

struct Chooser {
  const StepContext& context;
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

  // Counts a round, and gives its number or its entity. Nothing if there is none left.
  std::optional<Value> NextRound(const Value& over, Value& count) const {
    auto* done = std::get_if<double>(&count);
    if (done == nullptr) return std::nullopt;
    if (const double* times = std::get_if<double>(&over))
      return *done + 1 <= *times ? std::optional<Value>((*done)++) : std::nullopt;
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
    return std::visit(Chooser{context, step, at + 1}, *choice);
  std::visit([&](const auto& action) { Perform(context, action); }, std::get<Action>(step.action));
  return step.next;
}

void RunSteps(Transaction& txn, const Program& program, StepIndex first, const Frame& frame,
              std::string_view rule) {
  if (first >= program.steps.size() || txn.muted) return;
  const StepContext context{txn, frame, *txn.state.Find(frame.self), rule};
  for (StepIndex at = first; at != kNoStep && txn.budget.Spend();)
    at = TakeStep(context, program, at);
}

void RunHook(Transaction& txn, const Program& hook, const Frame& frame, std::string_view rule) {
  if (hook.empty()) return;
  std::vector<Value> variables(hook.variables.size());
  RunSteps(txn, hook, 0, frame.With(absl::MakeSpan(variables)), rule);
}

}  // namespace arbiter::engine
