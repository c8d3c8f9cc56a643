#include "engine/attributes/aggregator.h"

#include <algorithm>
#include <cmath>

namespace arbiter::engine {
namespace {

// Bonuses that should cancel, such as those of 0.7, 0.7 and 0.6, leave a rounding error behind.
bool IsNearlyZero(double divisor) { return std::abs(divisor) <= 1e-8; }

}  // namespace

double Stacked(ModifierOp op, double magnitude, uint32_t stacks) {
  if (stacks == 1) return magnitude;
  switch (op) {
    case ModifierOp::kAdd:
    case ModifierOp::kAddFinal:
      return magnitude * stacks;
    case ModifierOp::kMultiply:
    case ModifierOp::kDivide:
      return 1 + (magnitude - 1) * stacks;
    case ModifierOp::kCompound:
      return std::pow(magnitude, stacks);
    case ModifierOp::kOverride:
      break;
  }
  return magnitude;
}

double Executed(ModifierOp op, double base, double magnitude) {
  switch (op) {
    case ModifierOp::kAdd:
    case ModifierOp::kAddFinal:
      return base + magnitude;
    case ModifierOp::kMultiply:
    case ModifierOp::kCompound:
      return base * magnitude;
    case ModifierOp::kDivide:
      return IsNearlyZero(magnitude) ? base : base / magnitude;
    case ModifierOp::kOverride:
      break;
  }
  return magnitude;
}

double ChangeBy(ModifierOp op, double base, double magnitude) {
  return op == ModifierOp::kAdd || op == ModifierOp::kAddFinal
             ? magnitude
             : Executed(op, base, magnitude) - base;
}

void Aggregator::Add(ModifierOp op, double magnitude, uint32_t channel) {
  auto* at = std::ranges::lower_bound(channels_, channel, {}, &Channel::number);
  if (at == channels_.end() || at->number != channel) at = channels_.insert(at, Channel{channel});
  switch (op) {
    case ModifierOp::kAdd:
      at->add += magnitude;
      break;
    case ModifierOp::kMultiply:
      at->multiply += magnitude - 1;
      break;
    case ModifierOp::kDivide:
      at->divide += magnitude - 1;
      break;
    case ModifierOp::kCompound:
      at->compound *= magnitude;
      break;
    case ModifierOp::kAddFinal:
      at->add_final += magnitude;
      break;
    case ModifierOp::kOverride:
      if (!at->replacement) at->replacement = magnitude;
      break;
  }
}

double Aggregator::Current(double base) const {
  double value = base;
  for (const Channel& channel : channels_) {
    const double divisor = IsNearlyZero(channel.divide) ? 1 : channel.divide;
    value = channel.replacement.value_or(
        (value + channel.add) * channel.multiply / divisor * channel.compound + channel.add_final);
  }
  return value;
}

}  // namespace arbiter::engine
