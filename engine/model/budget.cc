#include "engine/model/budget.h"

#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace arbiter::engine {

void Budget::Exceed(bool by_depth) {
  constexpr size_t kMaxShown = 16;
  // Show a cycle once, up to the first rule that repeats.
  std::vector<std::string_view> shown;
  for (const std::string_view rule : chain_) {
    const bool closes_loop = absl::c_linear_search(shown, rule);
    shown.push_back(rule);
    if (closes_loop || shown.size() == kMaxShown) break;
  }
  if (shown.size() < chain_.size()) shown.emplace_back("...");
  std::string message =
      by_depth ? absl::StrCat("rules set each other off more than ", limits_.depth, " deep")
               : absl::StrCat("the work passed ", limits_.work, " units");
  if (!shown.empty()) absl::StrAppend(&message, ": ", absl::StrJoin(shown, " > "));
  exceeded_ = Refusal{.reason = Reason::kBudgetExceeded, .message = std::move(message)};
}

}  // namespace arbiter::engine
