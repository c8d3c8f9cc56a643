// Reads one cell as a person or a program may have written it.

#ifndef ARBITER_ENGINE_COMPILER_TABLES_CELLS_H_
#define ARBITER_ENGINE_COMPILER_TABLES_CELLS_H_

#include <string>
#include <string_view>
#include <vector>

#include "engine/compiler/tables/sheet.h"

namespace arbiter::engine {

struct RawCell {
  Location where;
  std::string text;
  std::vector<std::string> items;  // If the file itself has a list here.

  bool empty() const { return text.empty() && items.empty(); }
};

// Also takes off no-break spaces.
std::string_view Trimmed(std::string_view text);
// Whether it has only letters, digits, _ and dots.
bool IsDottedWord(std::string_view text);

// Gives a cell with no values after an error. `doubtful_marks` is as in Table.
Sheet::Cell ReadCell(const RawCell& raw, const Sheet::Column& column,
                     std::string_view doubtful_marks, Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_TABLES_CELLS_H_
