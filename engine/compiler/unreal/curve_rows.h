// Checks that each row of a curve table was read as the right kind. A header, a curve and a total
// are all a word followed by numbers, so a table can be misread without any cell being wrong.

#ifndef ARBITER_ENGINE_COMPILER_UNREAL_CURVE_ROWS_H_
#define ARBITER_ENGINE_COMPILER_UNREAL_CURVE_ROWS_H_

#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "engine/compiler/unreal/table.h"
#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

struct NumberRow {
  const Table::Row* row;
  std::vector<std::optional<double>> numbers;  // One for each cell after the first.
};

// The first of `rows` was taken for the header, and each of the rest for a curve. A row that is
// most likely something else is an error, and one that may be gets a warning.
void CheckCurveRows(absl::Span<const NumberRow> rows, Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_UNREAL_CURVE_ROWS_H_
