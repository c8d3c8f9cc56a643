// A CSV file as Unreal or a spreadsheet saves it.

#ifndef ARBITER_ENGINE_COMPILER_UNREAL_TABLE_H_
#define ARBITER_ENGINE_COMPILER_UNREAL_TABLE_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

struct Table {
  struct Row {
    Location where;
    std::vector<std::string> cells;  // Trimmed, and without the empty ones at the end.
    std::vector<Location> starts;    // Where each cell starts, including the empty ones.
    bool follows_gap = false;        // Whether a blank row comes before this row.

    // Finds a column in a header row, ignoring case and spaces.
    std::optional<size_t> ColumnOf(std::string_view heading) const;
    // The cell's text. Empty past the end of the row.
    std::string_view Cell(size_t column) const;
    // The cell's location. Past the end of the row, the last cell's location.
    const Location& PlaceOf(size_t column) const;
    // Whether a cell is a word such as "Total" or "Average", as on a row that sums up the others.
    bool IsSummaryLabel(size_t column) const;
  };

  // Which of `.` and `,` may separate thousands here. If either does, a decimal comma is allowed.
  std::string doubtful_marks;
  std::vector<Row> rows;  // Without blank rows and `//` comments.

  // The header and what follows it. Rows of one cell above that are titles.
  absl::Span<const Row> Body() const;
};

// Cells may be separated by commas, semicolons or tabs. Lines must end in \n.
Table ReadTable(std::string_view file, std::string_view text, Diagnostics& diagnostics);

std::optional<double> ReadNumber(std::string_view cell, std::string_view doubtful_marks,
                                 const Location& where, Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_UNREAL_TABLE_H_
