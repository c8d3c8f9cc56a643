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

// What one list of steps keeps from step to step, besides its variables.
struct StepState {
  // Why a run must stop, and whether what it has done since it last waited is undone.
  struct Stop {
    Refusal refusal;
    bool undoes;
  };

  // For an ability's body: the runner's copy of the run, and the frame that points into it.
  Run* run = nullptr;
  Frame* frame = nullptr;
  std::optional<Stop> stop;
  bool guards_cost = false;  // Whether a result that does not fit stops the run.
  bool delivered = false;    // Whether a step has given anyone items.

  int atomic_depth = 0;
  MaybeRefusal failure;  // The first within the innermost atomic block.

  // Set when a reaction has changed the run's targets, so that the step must compute its formulas
  // again. It then acts on these.
  std::optional<EntityList> again;
};

struct StepContext {
  Transaction& txn;
  const Frame& frame;
  Entity& self;
  std::string_view rule;  // The ability, effect, attribute or experience whose steps these are.
  StepState& state;
  Handle run = Handle::kNone;  // Set when the steps are an ability's body.

  Reader Read() const { return {txn.evaluate, frame}; }

  // Reports a refusal, which fails any atomic block. Returns whether there was none.
  bool Check(const MaybeRefusal& refusal) const { return Check(self, rule, refusal); }
  bool Check(const Entity& of, std::string_view about, const MaybeRefusal& refusal) const {
    if (!refusal) return true;
    txn.Report(of, about, refusal);
    if (state.atomic_depth > 0 && !state.failure) state.failure = refusal;
    return false;
  }

  // Whom the run acts on in place of `entity`, as reactions say. Null after a veto.
  Entity* RecipientFor(Entity& entity) const;

  // Acts on each recipient, unless a formula of `read` has failed. Skips a recipient whose
  // reactions veto the run.
  void ForEach(Reader& read, const Recipients& recipients,
               absl::FunctionRef<void(Entity&)> act) const;
  // Like ForEach, for a step that cannot be vetoed.
  void ForEachPresent(Reader& read, const Recipients& recipients,
                      absl::FunctionRef<void(Entity&)> act) const;

  // Acts on each of a list of active effects that is still there, and whose holder lets the run
  // act.
  void ForEachEffect(Reader& read, const MaybeFormula& effects,
                     absl::FunctionRef<void(Entity&, Handle)> act) const;

  // The targets that a step passes on, minus departed entities, with the frame's hits on them.
  Aim ReadAim(Reader& read, const MaybeFormula& targets) const;

  void Bind(std::optional<Slot> as, Value value) const {
    if (as) frame.variables[*as] = std::move(value);
  }
};

// Formulas hold a handle as a number. A number that is not a valid handle gives kNone.
Handle ReadHandle(Reader& read, const MaybeFormula& formula);
inline Value ToValue(Handle handle) { return static_cast<double>(handle); }

std::vector<RowRef> ReadEffects(Reader& read, const MaybeFormula& formula);

CallerValues ReadValues(Reader& read, const std::vector<ValueFormula>& formulas);

void Perform(const StepContext& context, const VariableAction& action);
void Perform(const StepContext& context, const EffectAction& action);
void Perform(const StepContext& context, const AbilityAction& action);
void Perform(const StepContext& context, const ItemAction& action);
void Perform(const StepContext& context, const EntityAction& action);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_STEPS_ACTIONS_H_
