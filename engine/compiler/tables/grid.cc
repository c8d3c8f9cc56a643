#include "engine/compiler/tables/grid.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace arbiter::engine {

bool IsWorkbookPath(std::string_view path) {
  return absl::EndsWithIgnoreCase(path, ".xlsx") || absl::EndsWithIgnoreCase(path, ".xlsm");
}

std::optional<std::pair<std::string, std::string>> SplitSheetPath(std::string_view path) {
  for (size_t at = path.find('#'); at != std::string_view::npos; at = path.find('#', at + 1)) {
    if (IsWorkbookPath(path.substr(0, at)))
      return std::pair(std::string(path.substr(0, at)), std::string(path.substr(at + 1)));
  }
  return std::nullopt;
}

std::string EscapeCell(std::string_view text) {
  return absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\t", "\\t"}, {"\n", "\\n"}, {"\r", ""}});
}

Table ReadGrid(std::string_view file, std::string_view text) {
  Table table;
  int line = 0;
  for (const std::string_view cells : absl::StrSplit(text, '\n')) {
    Table::Row row{.where = {file, ++line, 1}};
    for (const std::string_view cell : absl::StrSplit(cells, '\t')) {
      row.starts.push_back({file, line, static_cast<int>(row.starts.size()) + 1});
      row.cells.push_back(absl::StrReplaceAll(absl::StripAsciiWhitespace(cell),
                                              {{"\\\\", "\\"}, {"\\t", "\t"}, {"\\n", "\n"}}));
    }
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace arbiter::engine
