#include "engine/model/budget.h"

#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/stack/stack_room.h"

namespace arbiter::engine {

void Budget::CheckDepth() {
  // What one rule may use before it sets off the next, with the deepest steps and formula.
  constexpr size_t kStackOfOneRule = size_t{256} << 10U;
  if (chain_.size() > limits_.depth) {
    Exceed(absl::StrCat("rules set each other off more than ", limits_.depth, " deep"));
  } else if (StackRoom().value_or(kStackOfOneRule) < kStackOfOneRule) {
    Exceed(absl::StrCat("rules set each other off ", chain_.size(),
                        " deep, which fills the stack of this thread"));
  }
}

void Budget::ExceedWork() { Exceed(absl::StrCat("the work passed ", limits_.work, " units")); }

void Budget::Exceed(std::string message) {
  constexpr size_t kMaxShown = 16;
  // Show a cycle once, up to the first rule that repeats.
  std::vector<std::string_view> shown;
  for (const std::string_view rule : chain_) {
    const bool closes_loop = absl::c_linear_search(shown, rule);
    shown.push_back(rule);
    if (closes_loop || shown.size() == kMaxShown) break;
  }
  if (shown.size() < chain_.size()) shown.emplace_back("...");
  if (!shown.empty()) absl::StrAppend(&message, ": ", absl::StrJoin(shown, " > "));
  exceeded_ = Refusal{.reason = Reason::kBudgetExceeded, .message = std::move(message)};
}

}  // namespace arbiter::engine
