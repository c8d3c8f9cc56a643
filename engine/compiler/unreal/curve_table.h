// Unreal's curve tables, exported as CSV or JSON. Each row is a curve.

#ifndef ARBITER_ENGINE_COMPILER_UNREAL_CURVE_TABLE_H_
#define ARBITER_ENGINE_COMPILER_UNREAL_CURVE_TABLE_H_

#include <string>
#include <string_view>
#include <vector>

#include "engine/compiler/yaml/diagnostics.h"
#include "engine/formula/curve.h"

namespace arbiter::engine {

struct ImportedCurve {
  std::string name;
  Location where;
  std::vector<Curve::Key> keys;
};

// The extension of `file` gives the format.
std::vector<ImportedCurve> ReadCurveTable(std::string_view file, std::string_view text,
                                          Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_UNREAL_CURVE_TABLE_H_
