// The form in which a workbook's sheet travels with a pack, so that no server opens a ZIP file. It
// is a file named as in "realm.xlsx#Items", with a line for each row, tabs between cells, and C's
// escapes for those and for a backslash.

#ifndef ARBITER_ENGINE_COMPILER_TABLES_GRID_H_
#define ARBITER_ENGINE_COMPILER_TABLES_GRID_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/compiler/unreal/table.h"

namespace arbiter::engine {

// What stands for a cell that is formatted as a date, and for a formula that has no saved result.
inline constexpr std::string_view kDateCell = "#DATE!";
inline constexpr std::string_view kUnsavedCell = "#UNSAVED!";

bool IsWorkbookPath(std::string_view path);
// The workbook's path and the sheet's name. Nothing if the path is not that of a sheet.
std::optional<std::pair<std::string, std::string>> SplitSheetPath(std::string_view path);

std::string EscapeCell(std::string_view text);
// Each cell's location has its row and its column.
Table ReadGrid(std::string_view file, std::string_view text);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_TABLES_GRID_H_
