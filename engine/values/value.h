// What formulas compute with.

#ifndef ARBITER_ENGINE_VALUES_VALUE_H_
#define ARBITER_ENGINE_VALUES_VALUE_H_

#include <cmath>
#include <string>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/values/ids.h"

namespace arbiter::engine {

using EntityList = absl::InlinedVector<EntityId, 2>;

// Empty for a variable that is not bound, or whose formula failed.
using Value = std::variant<std::monostate, double, bool, EntityId, EntityList>;

struct CallerValue {
  std::string name;
  double value = 0;
};

// In order of name.
using CallerValues = std::vector<CallerValue>;

struct Position {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Position&) const = default;
};

// Within this, every distance is finite.
inline constexpr double kLargestCoordinate = 1e15;

inline double Distance(const Position& a, const Position& b) {
  const double x = a.x - b.x;
  const double y = a.y - b.y;
  const double z = a.z - b.z;
  return std::sqrt(x * x + y * y + z * z);
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_VALUE_H_
