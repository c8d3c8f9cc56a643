// Limits the work and depth of one command or timer. Once either is exceeded it stays exceeded:
// every loop in the rules stops, the stack unwinds, and the caller rolls everything back.

#ifndef ARBITER_ENGINE_MODEL_BUDGET_H_
#define ARBITER_ENGINE_MODEL_BUDGET_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "engine/model/budget_limits.h"
#include "engine/values/refusal.h"

namespace arbiter::engine {

class Budget {
 public:
  // Keeps a rule on the chain of running rules for the lifetime of this object.
  class Link {
   public:
    Link(Budget& budget, std::string_view rule) : budget_(budget) {
      budget.chain_.push_back(rule);
      if (budget.Spend() && budget.chain_.size() > kShallow) budget.CheckDepth();
    }
    ~Link() { budget_.chain_.pop_back(); }
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

   private:
    Budget& budget_;
  };

  explicit Budget(const BudgetLimits& limits) : limits_(limits) {}

  // Charges `work` to the budget. Returns false once the budget is exceeded.
  bool Spend(int64_t work = 1) {
    spent_ += work;
    if (spent_ > limits_.work && !exceeded_) ExceedWork();
    return !exceeded_;
  }

  // The names of the rules that are running, outermost first.
  absl::Span<const std::string_view> chain() const { return chain_; }
  int64_t spent() const { return spent_; }
  int64_t left() const { return limits_.work - spent_; }
  // If the budget has run out, a refusal that names the chain.
  const MaybeRefusal& exceeded() const { return exceeded_; }

 private:
  // A chain this short is within any limit, so most commands never check.
  static constexpr size_t kShallow = 4;

  void CheckDepth();
  void ExceedWork();
  void Exceed(std::string message);

  BudgetLimits limits_;
  int64_t spent_ = 0;
  absl::InlinedVector<std::string_view, 8> chain_;
  MaybeRefusal exceeded_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_MODEL_BUDGET_H_
