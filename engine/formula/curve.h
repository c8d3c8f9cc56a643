// A function given by keys: linear between them, and flat beyond the ends.

#ifndef ARBITER_ENGINE_FORMULA_CURVE_H_
#define ARBITER_ENGINE_FORMULA_CURVE_H_

#include <vector>

namespace arbiter::engine {

class Curve {
 public:
  struct Key {
    double input = 0;
    double value = 0;
  };

  // The keys can be in any order, but their inputs must differ.
  explicit Curve(std::vector<Key> keys);

  // A curve without keys is 0 everywhere.
  double At(double input) const;

 private:
  std::vector<Key> keys_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_CURVE_H_
