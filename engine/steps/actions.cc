#include "engine/steps/actions.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/functional/function_ref.h"
#include "engine/abilities/triggers.h"
#include "engine/attributes/write_pipeline.h"
#include "engine/effects/active_effect.h"
#include "engine/effects/application.h"

namespace arbiter::engine {
namespace {

void ForEach(const StepContext& context, const Recipients& recipients,
             absl::FunctionRef<void(Entity&)> act) {
  if (!recipients) {
    act(context.self);
    return;
  }
  const OrRefusal<EntityList> ids = context.txn.evaluate.Entities(*recipients, context.frame);
  if (!context.Check(ids)) return;
  for (const EntityId id : *ids) {
    if (!context.txn.budget.Spend()) return;
    if (Entity* entity = context.txn.state.FindPresent(id)) {
      act(*entity);
    } else {
      context.txn.Report(
          context.self, context.rule,
          {.reason = Reason::kMissingEntity, .message = "a recipient has left the world"});
    }
  }
}

OrRefusal<double> Number(const StepContext& context, const Formula& formula) {
  return context.txn.evaluate.Number(formula, context.frame);
}

OrRefusal<CallerValues> Values(const StepContext& context,
                               const std::vector<ValueFormula>& formulas) {
  CallerValues values;
  for (const ValueFormula& formula : formulas) {
    const OrRefusal<double> value = Number(context, formula.formula);
    if (!value.ok()) return value.refusal();
    values.push_back({formula.name, *value});
  }
  return values;
}

}  // namespace

void Perform(const StepContext& context, const ApplyStep& step) {
  const OrRefusal<double> level = step.level ? Number(context, *step.level) : context.frame.level;
  OrRefusal<CallerValues> values = Values(context, step.values);
  if (!context.Check(level) || !context.Check(values)) return;
  const Spec spec{step.effect, context.frame.source, *level, std::move(*values)};
  ForEach(context, step.to, [&](Entity& target) {
    if (const MaybeRefusal refusal = ApplyEffect(context.txn, target, spec)) {
      context.txn.Report(target, context.txn.pack.Name(step.effect), *refusal);
    }
  });
}

void Perform(const StepContext& context, const RemoveStep& step) {
  std::optional<uint32_t> stacks;
  if (step.stacks) {
    const OrRefusal<double> count = Number(context, *step.stacks);
    if (!context.Check(count)) return;
    stacks =
        static_cast<uint32_t>(std::clamp<double>(*count, 0, std::numeric_limits<uint32_t>::max()));
  }
  ForEach(context, step.from,
          [&](Entity& target) { RemoveEffects(context.txn, target, step.query, stacks); });
}

void Perform(const StepContext& context, const ChangeStep& step) {
  const OrRefusal<double> by = Number(context, step.by);
  if (!context.Check(by)) return;
  const AttributeWrite write{step.attribute, ModifierOp::kAdd, *by, context.frame.source,
                             context.frame.level};
  ForEach(context, step.of, [&](Entity& target) {
    if (const MaybeRefusal refusal = WriteAttribute(context.txn, target, write)) {
      context.txn.Report(target, context.rule, *refusal);
    }
  });
}

void Perform(const StepContext& context, const SendStep& step) {
  const OrRefusal<double> amount = Number(context, step.amount);
  const OrRefusal<CallerValues> values = Values(context, step.values);
  if (!context.Check(amount) || !context.Check(values)) return;
  ForEach(context, step.to, [&](Entity& target) {
    SendEvent(context.txn, target, step.event,
              {context.frame.source, target.id(), *amount, *values});
  });
}

void Perform(const StepContext& context, const CueStep& step) {
  const Entity* source = context.txn.state.Find(context.frame.source);
  ForEach(context, step.at, [&](Entity& at) {
    context.txn.Emit(&at, CueFired{step.tag, CuePhase::kExecuted, source});
  });
}

void Perform(const StepContext& context, const LetStep& step) {
  for (const LetStep::Binding& binding : step.bindings) {
    OrRefusal<Value> value = context.txn.evaluate.Any(binding.formula, context.frame);
    context.frame.variables[binding.slot] = context.Check(value) ? std::move(*value) : Value();
  }
}

}  // namespace arbiter::engine
