// The steps that act on the world. Each computes its formulas once, then acts on each recipient.
// What fails is reported, and the other recipients and steps go on.

#ifndef ARBITER_ENGINE_RULES_STEPS_ACTIONS_H_
#define ARBITER_ENGINE_RULES_STEPS_ACTIONS_H_

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

struct StepContext {
  Transaction& txn;
  const Frame& frame;
  Entity& self;
  std::string_view rule;  // The ability, effect, attribute or experience whose steps these are.
  Handle run = Handle::kNone;  // Set when the steps are an ability's body.

  Reader Read() const { return {txn.evaluate, frame}; }

  // Reports a refusal. Returns whether there was none.
  bool Check(const MaybeRefusal& refusal) const {
    txn.Report(self, rule, refusal);
    return !refusal;
  }

  // Acts on each recipient, unless a formula of `read` has failed. Skips a recipient whose
  // reactions veto the run.
  void ForEach(Reader& read, const Recipients& recipients,
               absl::FunctionRef<void(Entity&)> act) const;
  // Like ForEach, for a step that cannot be vetoed.
  void ForEachPresent(Reader& read, const Recipients& recipients,
                      absl::FunctionRef<void(Entity&)> act) const;

  // The targets that a step passes on, minus departed entities, with the frame's hits on them.
  Aim ReadAim(Reader& read, const MaybeFormula& targets) const;

  void Bind(std::optional<Slot> as, Value value) const {
    if (as) frame.variables[*as] = std::move(value);
  }
};

// Formulas hold a handle as a number. A number that is not a valid handle gives kNone.
Handle ReadHandle(Reader& read, const MaybeFormula& formula);
inline Value ToValue(Handle handle) { return static_cast<double>(handle); }

CallerValues ReadValues(Reader& read, const std::vector<ValueFormula>& formulas);

void Perform(const StepContext& context, const VariableAction& action);
void Perform(const StepContext& context, const EffectAction& action);
void Perform(const StepContext& context, const AbilityAction& action);
void Perform(const StepContext& context, const ItemAction& action);
void Perform(const StepContext& context, const EntityAction& action);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_STEPS_ACTIONS_H_
