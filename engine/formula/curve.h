// A function that is given by keys, as Unreal's rich curves are.

#ifndef ARBITER_ENGINE_FORMULA_CURVE_H_
#define ARBITER_ENGINE_FORMULA_CURVE_H_

#include <cstdint>
#include <optional>
#include <vector>

namespace arbiter::engine {

class Curve {
 public:
  // These two list the values of their schema enums, in the same order.
  enum class Interpolation : uint8_t { kLinear, kConstant, kCubic };
  enum class Extrapolation : uint8_t {
    kConstant,
    kLinear,
    kCycle,
    kCycleWithOffset,
    kOscillate,
    kNone
  };

  struct Key {
    double input = 0;
    double value = 0;
    // Tangents. The default is the slope between the key's neighbours, and 0 at the ends.
    std::optional<double> arrive;
    std::optional<double> leave;
  };

  struct Shape {
    Interpolation interpolation;
    Extrapolation before;
    Extrapolation after;
  };

  // The keys can be in any order, but their inputs must differ.
  explicit Curve(std::vector<Key> keys, const Shape& shape = {});

  // A curve without keys is 0 everywhere.
  double At(double input) const;

 private:
  double Between(double input) const;
  double Beyond(double input, Extrapolation how, const Key& end, const Key& inner) const;

  std::vector<Key> keys_;
  Shape shape_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_CURVE_H_
