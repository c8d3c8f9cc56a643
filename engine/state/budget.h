// Bounds the work and depth of one command or timer. Once either runs out, it stays out: every loop
// in the rules stops, the stack unwinds, and the caller undoes the whole.

#ifndef ARBITER_ENGINE_STATE_BUDGET_H_
#define ARBITER_ENGINE_STATE_BUDGET_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "engine/values/refusal.h"

namespace arbiter::engine {

class Budget {
 public:
  struct Limits {
    // A unit is roughly one step, application, write or recomputed formula.
    int64_t work = 500'000;
    // Of effects, abilities and hooks that set each other off.
    size_t depth = 400;
  };

  // One link in the chain of rules that are running, for as long as it lives.
  class Link {
   public:
    Link(Budget& budget, std::string_view rule) : budget_(budget) {
      budget.chain_.push_back(rule);
      if (budget.Spend() && budget.chain_.size() > budget.limits_.depth) budget.Exceed(true);
    }
    ~Link() { budget_.chain_.pop_back(); }
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

   private:
    Budget& budget_;
  };

  explicit Budget(const Limits& limits) : limits_(limits) {}

  // Whether the work may go on.
  bool Spend(int64_t work = 1) {
    spent_ += work;
    if (spent_ > limits_.work && !exceeded_) Exceed(false);
    return !exceeded_;
  }

  int64_t spent() const { return spent_; }
  // If the budget has run out, a refusal that names the chain.
  const MaybeRefusal& exceeded() const { return exceeded_; }

 private:
  void Exceed(bool by_depth);

  Limits limits_;
  int64_t spent_ = 0;
  absl::InlinedVector<std::string_view, 8> chain_;
  MaybeRefusal exceeded_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STATE_BUDGET_H_
