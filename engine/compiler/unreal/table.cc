#include "engine/compiler/unreal/table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "boost/tokenizer.hpp"
#include "common/names.h"

namespace arbiter::engine {
namespace {

// A row in the tokenizer's dialect, where a backslash escapes a quote.
struct Record {
  std::string text;
  std::vector<Location> starts;  // Of its cells.
  bool separated = false;
  bool unclosed = false;
  // A cell whose quote closes on a later line, in the middle of a cell. The closing quote is most
  // likely the opening quote of another cell.
  std::optional<Location> runaway;
};

// Whether the quote before `rest` is the last of its cell.
bool EndsCell(std::string_view rest, char separator) {
  const size_t next = rest.find_first_not_of(' ');
  return next == std::string_view::npos || rest[next] == separator;
}

// A quote opens only at the start of a cell. The record then goes on until it is closed. `where` is
// the start of the line.
void Extend(Record& record, std::string_view line, Location where, char separator) {
  bool at_start = !record.unclosed;
  for (size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '"' && record.unclosed && line.substr(i + 1).starts_with('"')) {
      record.text += '\\';
      ++i;
      ++where.column;
    } else if (c == '"' && (record.unclosed || at_start)) {
      record.unclosed = !record.unclosed;
      if (record.starts.back().line != where.line && !EndsCell(line.substr(i + 1), separator))
        record.runaway = record.starts.back();
    } else if (c == '"' || c == '\\') {
      record.text += '\\';
    }
    record.text += c;
    where.column += CountCharacters(line.substr(i, 1));
    const bool separates = c == separator && !record.unclosed;
    record.separated |= separates;
    if (separates) record.starts.emplace_back();
    at_start = separates || (at_start && c == ' ');
    if (at_start) record.starts.back() = where;
  }
  if (record.unclosed) record.text += '\n';
}

std::vector<Record> SplitRecords(std::string_view file, std::string_view text, char separator) {
  std::vector<Record> records;
  Location where{file, 0, 1};
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    ++where.line;
    if (records.empty() || !records.back().unclosed) {
      if (absl::StripLeadingAsciiWhitespace(line).starts_with("//")) continue;
      records.push_back({.starts = {where}});
    }
    Extend(records.back(), line, where, separator);
  }
  return records;
}

std::vector<std::string> SplitCells(const Record& record, char separator) {
  using Separator = boost::escaped_list_separator<char>;
  std::vector<std::string> cells;
  // Every escape is a valid one, so the tokenizer has nothing to throw about.
  for (const std::string& cell :
       boost::tokenizer<Separator>(record.text, Separator('\\', separator))) {
    cells.emplace_back(absl::StripAsciiWhitespace(cell));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

// Picks the separator that is in the most rows. Commas lose a tie, since a table with another
// separator can have a comma in each number.
char FindSeparator(std::string_view text) {
  return std::ranges::max({'\t', ';', ','}, {}, [text](char separator) {
    const auto rows = std::ranges::count_if(SplitRecords("", text, separator), &Record::separated);
    return rows == 0 && separator != ',' ? -1 : rows;
  });
}

// Whether `text` reads as 1500 or as 1.5, depending on what `mark` means where it was typed.
bool MayGroupThousands(std::string_view text, char mark) {
  text = absl::StripPrefix(text, "-");
  const size_t at = text.find(mark);
  return at >= 1 && at <= 3 && text.size() == at + 4 && text.front() != '0';
}

// Spreadsheets that separate cells with semicolons write decimal commas, and with tabs, mostly
// points. A number that has the other mark puts both in doubt.
std::string DoubtfulMarks(const std::vector<Table::Row>& rows, char separator) {
  if (separator == ',') return "";
  const char unusual = separator == ';' ? '.' : ',';
  const auto has_it = [unusual](std::string_view cell) {
    return absl::StrContains(cell, unusual) &&
           cell.find_first_not_of("-0123456789.,") == std::string_view::npos;
  };
  const bool mixed = absl::c_any_of(
      rows, [&](const Table::Row& row) { return absl::c_any_of(row.cells, has_it); });
  return mixed ? ".," : std::string(1, unusual);
}

}  // namespace

absl::Span<const Table::Row> Table::Body() const {
  const auto header = absl::c_find_if(rows, [](const Row& row) { return row.cells.size() > 1; });
  return absl::MakeSpan(rows).subspan(header - rows.begin());
}

std::optional<size_t> Table::Row::ColumnOf(std::string_view heading) const {
  const auto joined = [](std::string_view words) {
    return absl::StrReplaceAll(words, {{" ", ""}});
  };
  for (size_t i = 0; i < cells.size(); ++i) {
    if (absl::EqualsIgnoreCase(joined(cells[i]), joined(heading))) return i;
  }
  return std::nullopt;
}

std::string_view Table::Row::Cell(size_t column) const {
  return column < cells.size() ? cells[column] : std::string_view();
}

const Location& Table::Row::PlaceOf(size_t column) const {
  return starts[std::min(column, starts.size() - 1)];
}

bool Table::Row::IsSummaryLabel(size_t column) const {
  static constexpr auto kLabels =
      std::to_array<std::string_view>({"total", "totals", "grand total", "subtotal", "sub total",
                                       "sub-total", "sum", "average", "avg", "mean", "median"});
  return absl::c_linear_search(kLabels,
                               absl::AsciiStrToLower(absl::StripSuffix(Cell(column), ":")));
}

Table ReadTable(std::string_view file, std::string_view text, Diagnostics& diagnostics) {
  const char separator = FindSeparator(text);
  Table table;
  bool gap = false;
  for (Record& record : SplitRecords(file, text, separator)) {
    if (record.unclosed)
      diagnostics.Error(record.starts.back(), "a quote in this row is not closed");
    if (record.runaway) {
      diagnostics.ErrorUnlessStored(
          *record.runaway, "this cell's quote is not closed, so it takes in the rows after it");
    }
    std::vector<std::string> cells = SplitCells(record, separator);
    gap |= cells.empty();
    // A spreadsheet quotes a comment that has the separator in it.
    if (cells.empty() || cells.front().starts_with("//")) continue;
    const Location where{file, record.starts.front().line, 1};
    table.rows.push_back(
        {where, std::move(cells), std::move(record.starts), std::exchange(gap, false)});
  }
  table.doubtful_marks = DoubtfulMarks(table.rows, separator);
  return table;
}

std::optional<double> ReadNumber(std::string_view cell, std::string_view doubtful_marks,
                                 const Location& where, Diagnostics& diagnostics) {
  std::string text(cell);
  if (!doubtful_marks.empty()) {
    if (absl::c_any_of(doubtful_marks,
                       [cell](char mark) { return MayGroupThousands(cell, mark); })) {
      diagnostics.Error(
          where, absl::StrCat(Quoted(cell), " may have a decimal mark or a thousands separator; ",
                              "save the table with commas between cells"));
      return std::nullopt;
    }
    std::ranges::replace(text, ',', '.');
  }
  double number = 0;
  if (absl::SimpleAtod(text, &number) && std::isfinite(number)) return number;
  diagnostics.Error(where, absl::StrCat("expected a plain number, but found ", Quoted(cell)));
  return std::nullopt;
}

}  // namespace arbiter::engine
