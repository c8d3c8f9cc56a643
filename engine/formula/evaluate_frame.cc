// The numbers that come from a write, an active effect or a roll.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/formula/evaluation.h"

namespace arbiter::engine {

double Evaluation::OfWrite(const Node& node) const {
  const WriteFacts& write = *frame_.write;
  if (node.op == Op::kAsked) return write.asked;
  if (node.op == Op::kAtStage) {
    const auto* reached =
        std::ranges::find(write.reached, StageId{node.id}, &std::pair<StageId, double>::first);
    if (reached != write.reached.end()) return reached->second;
    // Until the write lands, steps keep the amount in their first variable.
    const bool in_steps = write.landed.empty() && !frame_.variables.empty();
    const double* adjusted = in_steps ? std::get_if<double>(frame_.variables.data()) : nullptr;
    return adjusted == nullptr ? write.amount : *adjusted;
  }
  double landed = 0;
  for (const auto& [attribute, change] : write.landed) {
    if (attribute == AttributeId{node.id}) landed += change;
  }
  return landed;
}

double Evaluation::OfEffect(const Node& node) const {
  if (node.op == Op::kOwnHandle) return static_cast<double>(frame_.effect);
  const std::optional<WorldView::EffectFacts> facts =
      world_->FactsOf({frame_.target, frame_.effect});
  if (node.op == Op::kOwnRemaining) return facts ? facts->remaining : frame_.last_remaining;
  return (facts && frame_.landed ? facts->variables : frame_.own)[node.id];
}

double Evaluation::Roll(const Node& node) {
  const double low = node.arity == 0 ? 0 : Number(At(node, 0));
  const double high = node.arity == 0 ? 1 : Number(At(node, 1));
  const bool whole = node.op == Op::kRoll;
  if (whole ? std::ceil(low) > std::floor(high) : low > high)
    Fail(Reason::kNotFinite, absl::StrCat("there is nothing to roll from ", low, " to ", high));
  if (fault_) return 0;
  if (!whole) return low + (high - low) * world_->Roll();
  return std::ceil(low) + std::floor((std::floor(high) - std::ceil(low) + 1) * world_->Roll());
}

}  // namespace arbiter::engine
