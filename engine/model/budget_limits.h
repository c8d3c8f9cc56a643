// How much one command or timer may do before it is undone.

#ifndef ARBITER_ENGINE_MODEL_BUDGET_LIMITS_H_
#define ARBITER_ENGINE_MODEL_BUDGET_LIMITS_H_

#include <cstddef>
#include <cstdint>

namespace arbiter::engine {

struct BudgetLimits {
  // A unit is roughly one step, application, write or recomputed formula.
  int64_t work = 500'000;
  // The deepest nesting of effects, abilities and hooks that trigger each other.
  size_t depth = 400;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_MODEL_BUDGET_LIMITS_H_
