#include "engine/model/aggregator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"

namespace arbiter::engine {
namespace {

// Bonuses that should cancel, such as those of 0.7, 0.7 and 0.6, leave a rounding error behind.
bool IsNearlyZero(double divisor) { return std::abs(divisor) <= 1e-8; }

// How far a modifier is from doing nothing: above 0 if it raises a positive value.
double Pull(const Contribution& contribution) {
  switch (contribution.op) {
    case ModifierOp::kAdd:
    case ModifierOp::kAddFinal:
      return contribution.magnitude;
    case ModifierOp::kMultiply:
    case ModifierOp::kCompound:
      return contribution.magnitude - 1;
    case ModifierOp::kDivide:
      return 1 - contribution.magnitude;
    case ModifierOp::kOverride:
      break;
  }
  return 0;
}

// `contest` gives the same number to contributions that compete, and 0 to those that do not.
void KeepStrongest(Contributions& contributions,
                   absl::FunctionRef<uint32_t(const Contribution&)> contest) {
  if (absl::c_none_of(contributions, contest)) return;
  const auto key = [&](const Contribution& each) {
    return std::tuple(contest(each), each.op, each.channel);
  };
  absl::flat_hash_map<std::tuple<uint32_t, ModifierOp, uint32_t>, const Contribution*> strongest;
  for (const Contribution& each : contributions) {
    const Contribution*& best = strongest[key(each)];
    if (best == nullptr || std::abs(Pull(each)) > std::abs(Pull(*best))) best = &each;
  }
  Contributions kept;
  for (const Contribution& each : contributions) {
    if (contest(each) == 0 || strongest[key(each)] == &each) kept.push_back(each);
  }
  contributions = std::move(kept);
}

}  // namespace

std::string_view NameOf(ModifierOp op) {
  return std::to_array<std::string_view>(
      {"add", "multiply", "divide", "compound", "add_final", "override"})[static_cast<size_t>(op)];
}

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

void Qualify(const Attribute& attribute, Contributions& contributions) {
  KeepStrongest(contributions, [](const Contribution& each) { return each.group; });
  KeepStrongest(contributions, [&](const Contribution& each) -> uint32_t {
    if (attribute.strongest_penalty_only && Pull(each) < 0) return 1;
    return attribute.strongest_bonus_only && Pull(each) > 0 ? 2 : 0;
  });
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

double Aggregator::Current(double base, Trace* trace) const {
  double value = base;
  for (const Channel& channel : channels_) {
    const double divisor = IsNearlyZero(channel.divide) ? 1 : channel.divide;
    const double before = value;
    value = channel.replacement.value_or(
        (value + channel.add) * channel.multiply / divisor * channel.compound + channel.add_final);
    if (trace == nullptr) continue;
    const std::string sum = absl::StrCat("(", Shown(before), " + ", Shown(channel.add), ") * ",
                                         Shown(channel.multiply), " / ", Shown(divisor), " * ",
                                         Shown(channel.compound), " + ", Shown(channel.add_final));
    trace->Add(
        Trace::Kind::kFormula,
        absl::StrCat("channel ", channel.number, ": ",
                     channel.replacement ? "the oldest override" : sum, " = ", Shown(value)));
  }
  return value;
}

}  // namespace arbiter::engine
