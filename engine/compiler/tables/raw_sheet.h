// Finds a table's cells, by column, in a file of any kind or in its definition.

#ifndef ARBITER_ENGINE_COMPILER_TABLES_RAW_SHEET_H_
#define ARBITER_ENGINE_COMPILER_TABLES_RAW_SHEET_H_

#include <cstddef>
#include <string>
#include <vector>

#include "arbiter/v1/pack_file.pb.h"
#include "engine/compiler/tables/cells.h"
#include "engine/compiler/yaml/source_map.h"

namespace arbiter::engine {

struct RawSheet {
  std::vector<RawCell> across;  // The other headings of a chart.
  // Each has a cell for each declared column, and then one for each of `across`.
  std::vector<std::vector<RawCell>> rows;
  std::string doubtful_marks;  // As in Table.
};

inline constexpr size_t kMaxCells = 2'000'000;

// `sheet` has its declared columns and its key. `file` is null for rows that are written in place.
// It stops once it has more than kMaxCells.
RawSheet FindCells(const Sheet& sheet, const v1::PackFile* file, const SourceMap& places,
                   Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_TABLES_RAW_SHEET_H_
