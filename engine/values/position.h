// Points and directions, in the game's own units. z is up.

#ifndef ARBITER_ENGINE_VALUES_POSITION_H_
#define ARBITER_ENGINE_VALUES_POSITION_H_

#include <cmath>

namespace arbiter::engine {

struct Position {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Position&) const = default;
  Position operator+(const Position& other) const {
    return {x + other.x, y + other.y, z + other.z};
  }
  Position operator-(const Position& other) const {
    return {x - other.x, y - other.y, z - other.z};
  }
  Position operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  Position operator/(double divisor) const { return {x / divisor, y / divisor, z / divisor}; }
};

// The facing of an entity that has reported none.
inline constexpr Position kForward{1, 0, 0};

// Coordinates within this limit keep every distance finite.
inline constexpr double kLargestCoordinate = 1e15;

inline bool IsInBounds(const Position& point) {
  return std::abs(point.x) <= kLargestCoordinate && std::abs(point.y) <= kLargestCoordinate &&
         std::abs(point.z) <= kLargestCoordinate;
}

inline double Dot(const Position& a, const Position& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double Length(const Position& way) { return std::sqrt(Dot(way, way)); }
inline double Distance(const Position& a, const Position& b) { return Length(a - b); }

// The unit vector along `way`, or the zero vector if `way` has no length.
inline Position Unit(const Position& way) {
  const double length = Length(way);
  return length == 0 ? Position{} : way / length;
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_POSITION_H_
