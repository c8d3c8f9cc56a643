#include "engine/compiler/unreal/curve_table.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/lines.h"
#include "common/names.h"
#include "engine/compiler/unreal/curve_rows.h"
#include "engine/compiler/unreal/table.h"
#include "engine/compiler/yaml/document.h"

namespace arbiter::engine {
namespace {

// An empty spacer column has no key.
std::optional<NumberRow> ReadHeader(const Table& table, Diagnostics& diagnostics) {
  const absl::Span<const Table::Row> body = table.Body();
  const Table::Row& header = body.front();
  NumberRow keys{&header, {}};
  for (size_t i = 1; i < header.cells.size(); ++i) {
    std::optional<double>& key = keys.numbers.emplace_back();
    if (std::ranges::all_of(body, [i](const Table::Row& row) { return row.Cell(i).empty(); }))
      continue;
    Diagnostics fault;
    key = ReadNumber(header.cells[i], table.doubtful_marks, header.PlaceOf(i), fault);
    if (key) continue;
    diagnostics.Error(header.PlaceOf(i),
                      absl::StrCat(fault.Sorted().front().message,
                                   ". This row was taken for the header, which has the keys, as in "
                                   "---,1,2,3"));
    return std::nullopt;
  }
  return keys;
}

std::vector<ImportedCurve> ReadCurveCsv(std::string_view file, std::string_view text,
                                        Diagnostics& diagnostics) {
  const Table table = ReadTable(file, text, diagnostics);
  const absl::Span<const Table::Row> body = table.Body();
  if (body.empty()) {
    diagnostics.Error({file}, "has no header row of keys, such as ---,1,2,3");
    return {};
  }
  const Table::Row& header = body.front();
  const std::optional<NumberRow> keys = ReadHeader(table, diagnostics);
  if (!keys) return {};

  std::vector<NumberRow> rows = {*keys};
  std::vector<ImportedCurve> curves;
  for (const Table::Row& row : body.subspan(1)) {
    const std::vector<std::string>& cells = row.cells;
    if (cells[0] == "---" || (cells[0] == header.cells[0] && !cells[0].empty())) {
      diagnostics.Error(row.where,
                        absl::StrCat("this row looks like a second header, after the one on line ",
                                     header.where.line, "; give each table a file of its own"));
      break;
    }
    ImportedCurve& curve = curves.emplace_back(ImportedCurve{cells[0], row.where, {}});
    if (cells.size() == 1) {
      diagnostics.Error(row.where,
                        absl::StrCat("this row was taken for the curve ", Quoted(cells[0]),
                                     ", but has no values; start a note or a title with //"));
    } else if (cells.size() > header.cells.size()) {
      diagnostics.Error(
          row.PlaceOf(header.cells.size()),
          absl::StrCat("this row has ", cells.size() - 1, " values, and the header has ",
                       keys->numbers.size(), " keys. Line ", header.where.line,
                       " was taken for the header"));
    } else {
      NumberRow& values = rows.emplace_back(NumberRow{&row, {}});
      for (size_t i = 1; i < cells.size(); ++i) {
        std::optional<double>& value = values.numbers.emplace_back();
        if (cells[i].empty()) continue;  // No key here, which is not the same as 0.
        value = ReadNumber(cells[i], table.doubtful_marks, row.PlaceOf(i), diagnostics);
        if (value) curve.keys.push_back({keys->numbers[i - 1].value_or(0), *value});
      }
    }
  }
  CheckCurveRows(rows, diagnostics);
  return curves;
}

std::vector<ImportedCurve> ReadCurveJson(std::string_view file, std::string_view text,
                                         Diagnostics& diagnostics) {
  constexpr std::string_view kShape =
      R"(expected a list of objects such as {"Name": "Bolt", "1": 10})";
  const std::unique_ptr<Document> document = Document::Parse(file, text, diagnostics);
  if (document == nullptr) return {};
  if (document->root().kind != Node::Kind::kList)
    diagnostics.Error(document->root().where, std::string(kShape));
  std::vector<ImportedCurve> curves;
  for (const Node* row : document->root().items) {
    const Node* name = row->Find("Name");
    if (name == nullptr || row->entries.size() < 2) {
      diagnostics.Error(row->where, std::string(kShape));
      continue;
    }
    ImportedCurve& curve = curves.emplace_back(
        ImportedCurve{std::string(absl::StripAsciiWhitespace(name->text)), name->where, {}});
    for (const auto& [key, value] : row->entries) {
      if (key->text == "Name") continue;
      const std::optional<double> input = ReadNumber(key->text, "", key->where, diagnostics);
      const std::optional<double> output = ReadNumber(value->text, "", value->where, diagnostics);
      if (input && output) curve.keys.push_back({*input, *output});
    }
  }
  return curves;
}

}  // namespace

std::vector<ImportedCurve> ReadCurveTable(std::string_view file, std::string_view text,
                                          Diagnostics& diagnostics) {
  const std::string lines = PlainLines(text);
  text = lines;
  if (absl::EndsWithIgnoreCase(file, ".csv")) return ReadCurveCsv(file, text, diagnostics);
  if (absl::EndsWithIgnoreCase(file, ".json")) return ReadCurveJson(file, text, diagnostics);
  diagnostics.Error({file}, "a curve table must be .csv or .json");
  return {};
}

}  // namespace arbiter::engine
