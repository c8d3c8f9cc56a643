#include "engine/formula/curve.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace arbiter::engine {
namespace {

double Slope(const Curve::Key& a, const Curve::Key& b) {
  return (b.value - a.value) / (b.input - a.input);
}

}  // namespace

Curve::Curve(std::vector<Key> keys, const Shape& shape) : keys_(std::move(keys)), shape_(shape) {
  std::ranges::sort(keys_, {}, &Key::input);
  for (size_t i = 0; i < keys_.size(); ++i) {
    const double slope = i == 0 || i + 1 == keys_.size() ? 0 : Slope(keys_[i - 1], keys_[i + 1]);
    keys_[i].arrive = keys_[i].arrive.value_or(slope);
    keys_[i].leave = keys_[i].leave.value_or(slope);
  }
}

double Curve::At(double input) const {
  if (keys_.size() < 2) return keys_.empty() ? 0 : keys_.front().value;
  if (input < keys_.front().input) return Beyond(input, shape_.before, keys_.front(), keys_[1]);
  if (input > keys_.back().input) return Beyond(input, shape_.after, keys_.back(), keys_.end()[-2]);
  return Between(input);
}

double Curve::Between(double input) const {
  const auto above = std::ranges::upper_bound(keys_, input, {}, &Key::input);
  if (above == keys_.begin()) return above->value;
  const Key& below = *(above - 1);
  if (above == keys_.end() || shape_.interpolation == Interpolation::kConstant) return below.value;
  const double width = above->input - below.input;
  const double t = (input - below.input) / width;
  if (shape_.interpolation == Interpolation::kLinear)
    return std::lerp(below.value, above->value, t);
  return std::lerp(below.value, above->value, t * t * (3 - 2 * t)) +
         width * t * (1 - t) * ((1 - t) * *below.leave - t * *above->arrive);
}

double Curve::Beyond(double input, Extrapolation how, const Key& end, const Key& inner) const {
  if (how == Extrapolation::kConstant || how == Extrapolation::kNone) return end.value;
  if (how == Extrapolation::kLinear) return end.value + Slope(end, inner) * (input - end.input);

  // As in Unreal, an input a whole number of cycles past an end maps to that end.
  const Key& first = keys_.front();
  const Key& last = keys_.back();
  const double width = last.input - first.input;
  const double rounds =
      std::copysign(std::ceil(std::abs(input - end.input) / width), input - end.input);
  double inside = input - rounds * width;
  if (how == Extrapolation::kOscillate && std::fmod(rounds, 2) != 0)
    inside = first.input + (last.input - inside);
  if (!std::isfinite(inside)) return std::numeric_limits<double>::quiet_NaN();
  return Between(inside) +
         (how == Extrapolation::kCycleWithOffset ? rounds * (last.value - first.value) : 0);
}

}  // namespace arbiter::engine
