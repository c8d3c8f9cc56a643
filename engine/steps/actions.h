// The steps that act on the world. Each computes its formulas once, then acts on each recipient.
// What fails is reported, and the other recipients and steps go on.

#ifndef ARBITER_ENGINE_STEPS_ACTIONS_H_
#define ARBITER_ENGINE_STEPS_ACTIONS_H_

#include <string_view>

#include "engine/pack/program.h"
#include "engine/state/transaction.h"

namespace arbiter::engine {

struct StepContext {
  Transaction& txn;
  const Frame& frame;
  Entity& self;
  std::string_view rule;  // The ability, effect or attribute whose steps these are.

  // Reports a result that is a refusal. Returns whether it is a value.
  template <typename T>
  bool Check(const OrRefusal<T>& result) const {
    if (!result.ok()) txn.Report(self, rule, result.refusal());
    return result.ok();
  }
};

void Perform(const StepContext& context, const ApplyStep& step);
void Perform(const StepContext& context, const RemoveStep& step);
void Perform(const StepContext& context, const ChangeStep& step);
void Perform(const StepContext& context, const SendStep& step);
void Perform(const StepContext& context, const CueStep& step);
void Perform(const StepContext& context, const LetStep& step);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STEPS_ACTIONS_H_
