#include "engine/formula/curve.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace arbiter::engine {

Curve::Curve(std::vector<Key> keys) : keys_(std::move(keys)) {
  std::ranges::sort(keys_, {}, &Key::input);
}

double Curve::At(double input) const {
  if (keys_.empty()) return 0;
  const auto above = std::ranges::upper_bound(keys_, input, {}, &Key::input);
  if (above == keys_.begin()) return above->value;
  const Key& below = *(above - 1);
  if (above == keys_.end()) return below.value;
  return std::lerp(below.value, above->value, (input - below.input) / (above->input - below.input));
}

}  // namespace arbiter::engine
