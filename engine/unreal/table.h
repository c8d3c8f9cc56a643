// A CSV file as Unreal or a spreadsheet saves it.

#ifndef ARBITER_ENGINE_UNREAL_TABLE_H_
#define ARBITER_ENGINE_UNREAL_TABLE_H_

#include <string>
#include <string_view>
#include <vector>

#include "engine/document/diagnostics.h"

namespace arbiter::engine {

struct Table {
  struct Row {
    Location where;
    std::vector<std::string> cells;  // Trimmed, and without the empty ones at the end.
  };

  char separator = ',';
  std::vector<Row> rows;  // Without blank rows and `//` comments.
};

// Cells may be separated by commas, semicolons or tabs.
Table ReadTable(std::string_view file, std::string_view text, Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UNREAL_TABLE_H_
