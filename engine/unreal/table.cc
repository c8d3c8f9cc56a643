#include "engine/unreal/table.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "boost/tokenizer.hpp"

namespace arbiter::engine {
namespace {

struct Record {
  int line;
  std::string text;
};

// A record goes on to the next line while a quote is open.
std::vector<Record> SplitRecords(std::string_view file, std::string_view text,
                                 Diagnostics& diagnostics) {
  std::vector<Record> records;
  bool open = false;
  int number = 0;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (open) {
      absl::StrAppend(&records.back().text, "\n", line);
    } else if (absl::StripLeadingAsciiWhitespace(line).starts_with("//")) {
      continue;
    } else {
      records.push_back({number, std::string(line)});
    }
    open = open != (std::ranges::count(line, '"') % 2 == 1);
  }
  if (open) diagnostics.Error({file, records.back().line, 1}, "a quote in this row is not closed");
  return records;
}

std::vector<std::string> SplitCells(const std::string& record, char separator) {
  using Separator = boost::escaped_list_separator<char>;
  std::vector<std::string> cells;
  // With no escape character, the tokenizer has nothing to throw about.
  for (const std::string& cell :
       boost::tokenizer<Separator>(record, Separator("", {separator}, "\""))) {
    cells.emplace_back(absl::StripAsciiWhitespace(cell));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

// The one that gives the first row of several cells the most. Commas lose a tie, since a table with
// another separator can have one in each number.
char FindSeparator(const std::vector<Record>& records) {
  for (const Record& record : records) {
    const auto cells = [&](char separator) { return SplitCells(record.text, separator).size(); };
    const char best = std::ranges::max({'\t', ';', ','}, {}, cells);
    if (cells(best) > 1) return best;
  }
  return ',';
}

}  // namespace

Table ReadTable(std::string_view file, std::string_view text, Diagnostics& diagnostics) {
  const std::vector<Record> records = SplitRecords(file, text, diagnostics);
  Table table{.separator = FindSeparator(records)};
  for (const Record& record : records) {
    std::vector<std::string> cells = SplitCells(record.text, table.separator);
    if (!cells.empty()) table.rows.push_back({{file, record.line, 1}, std::move(cells)});
  }
  return table;
}

}  // namespace arbiter::engine
