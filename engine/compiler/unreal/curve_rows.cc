#include "engine/compiler/unreal/curve_rows.h"

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/names.h"

namespace arbiter::engine {
namespace {

// Whether the row starts with what Unreal or a designer puts in a header's corner.
bool HasCornerWord(const Table::Row& row) {
  static constexpr auto kWords =
      std::to_array<std::string_view>({"", "---", "Name", "Row", "Row Name", "Curve", "Curve Name",
                                       "Attribute", "Key", "Keys", "Level", "Levels", "Lvl"});
  return absl::c_any_of(kWords, [&](std::string_view word) { return row.ColumnOf(word) == 0U; });
}

// Keys are mostly levels or times, which rise from 0 or 1.
bool LooksLikeKeys(const NumberRow& row) {
  std::vector<double> keys;
  for (const std::optional<double>& number : row.numbers) {
    if (number) keys.push_back(*number);
  }
  return !keys.empty() && (keys.front() == 0 || keys.front() == 1) &&
         absl::c_adjacent_find(keys, std::greater_equal()) == keys.end();
}

// Whether the row has the sums of the columns, as a spreadsheet would round them.
bool HasSums(const NumberRow& row, absl::Span<const double> sums) {
  for (size_t i = 0; i < row.numbers.size(); ++i) {
    if (row.numbers[i] && std::abs(*row.numbers[i] - sums[i]) > 0.005 * std::abs(sums[i]))
      return false;
  }
  return true;
}

void CheckHeader(const NumberRow& header, Diagnostics& diagnostics) {
  const Table::Row& row = *header.row;
  if (HasCornerWord(row)) return;
  const std::string message = absl::StrCat(
      "this row was taken for the header, with the keys ",
      Quoted(absl::StrJoin(absl::MakeSpan(row.cells).subspan(1), ", ")), ", so there is no curve ",
      Quoted(row.cells[0]), ". If it is the header, put --- in its first cell. If not, add one ",
      "above it, such as ---,1,2,3");
  if (LooksLikeKeys(header)) {
    diagnostics.Warn(row.where, message);
  } else {
    diagnostics.ErrorUnlessStored(row.where, message);
  }
}

void CheckNotHeader(const NumberRow& curve, bool may_start_block, Diagnostics& diagnostics) {
  const Table::Row& row = *curve.row;
  const bool corner = HasCornerWord(row);
  if (!corner && !(may_start_block && LooksLikeKeys(curve))) return;
  const std::string taken = absl::StrCat("this row was taken for the curve ", Quoted(row.cells[0]));
  if (row.cells[0].empty()) {
    diagnostics.ErrorUnlessStored(
        row.where,
        "this row has no name, so it is no curve; remove a total, and give each table "
        "a file of its own");
  } else if (corner && may_start_block) {
    diagnostics.ErrorUnlessStored(
        row.where, taken + ", but looks like a second header; give each table a file of its own");
  } else {
    diagnostics.Warn(
        row.where,
        absl::StrCat(taken, ". If it is a second header, give each table a file of ",
                     "its own. If not, ", corner ? "rename it" : "remove the blank row above it"));
  }
}

}  // namespace

void CheckCurveRows(absl::Span<const NumberRow> rows, Diagnostics& diagnostics) {
  CheckHeader(rows.front(), diagnostics);
  std::vector<double> sums(rows.front().numbers.size());
  for (size_t i = 1; i < rows.size(); ++i) {
    const NumberRow& curve = rows[i];
    const Table::Row& row = *curve.row;
    if (!row.IsSummaryLabel(0)) {
      CheckNotHeader(curve, row.follows_gap && i > 1 && i + 1 < rows.size(), diagnostics);
      for (size_t k = 0; k < curve.numbers.size(); ++k) sums[k] += curve.numbers[k].value_or(0);
      continue;
    }
    const std::string taken =
        absl::StrCat("this row was taken for the curve ", Quoted(row.cells[0]));
    constexpr std::string_view kFix =
        "Remove it or start it with //, or rename it if it is a curve";
    if (HasSums(curve, sums)) {
      diagnostics.ErrorUnlessStored(
          row.where, absl::StrCat(taken, ", but is the total of the rows above it. ", kFix));
    } else {
      diagnostics.Warn(row.where, absl::StrCat(taken, ", but may sum up other rows. ", kFix));
    }
  }
}

}  // namespace arbiter::engine
