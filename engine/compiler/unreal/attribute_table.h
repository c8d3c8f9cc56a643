// Unreal's data tables of AttributeMetaData, exported as CSV or JSON. Each row is an attribute.

#ifndef ARBITER_ENGINE_COMPILER_UNREAL_ATTRIBUTE_TABLE_H_
#define ARBITER_ENGINE_COMPILER_UNREAL_ATTRIBUTE_TABLE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

struct ImportedAttribute {
  std::string set;
  std::string name;
  Location where;
  double base = 0;
  std::optional<double> min;
  std::optional<double> max;
};

// The extension of `file` gives the format.
std::vector<ImportedAttribute> ReadAttributeTable(std::string_view file, std::string_view text,
                                                  Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_UNREAL_ATTRIBUTE_TABLE_H_
