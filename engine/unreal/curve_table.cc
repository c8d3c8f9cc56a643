#include "engine/unreal/curve_table.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/document/document.h"
#include "engine/text/lines.h"
#include "engine/unreal/table.h"

namespace arbiter::engine {
namespace {

std::vector<ImportedCurve> ReadCsv(std::string_view file, std::string_view text,
                                   Diagnostics& diagnostics) {
  const Table table = ReadTable(file, text, diagnostics);
  const absl::Span<const Table::Row> body = table.Body();
  if (body.empty()) {
    diagnostics.Error({file}, "has no header row of keys, such as ---,1,2,3");
    return {};
  }
  const Table::Row& header = body.front();
  std::vector<std::optional<double>> inputs;  // None for a column that is only a gap.
  for (size_t i = 1; i < header.cells.size(); ++i) {
    const bool is_gap =
        std::ranges::all_of(body, [i](const Table::Row& row) { return row.Cell(i).empty(); });
    inputs.push_back(
        is_gap ? std::nullopt
               : ReadNumber(header.cells[i], table.doubtful_marks, header.where, diagnostics));
    if (!is_gap && !inputs.back()) return {};
  }

  std::vector<ImportedCurve> curves;
  for (const auto& [where, cells] : body.subspan(1)) {
    if (cells[0] == "---" || (cells[0] == header.cells[0] && !cells[0].empty())) {
      diagnostics.Error(where,
                        "this row looks like a second header; give each table a file of its own");
      break;
    }
    ImportedCurve& curve = curves.emplace_back(ImportedCurve{cells[0], where, {}});
    if (cells.size() == 1 || cells.size() > header.cells.size()) {
      diagnostics.Error(
          where, absl::StrCat("this row has ", cells.size() - 1, " values, and the header has ",
                              inputs.size(), " keys"));
      continue;
    }
    for (size_t i = 1; i < cells.size(); ++i) {
      if (cells[i].empty()) continue;  // No key here, which is not the same as 0.
      if (const auto value = ReadNumber(cells[i], table.doubtful_marks, where, diagnostics))
        curve.keys.push_back({inputs[i - 1].value_or(0), *value});
    }
  }
  return curves;
}

std::vector<ImportedCurve> ReadJson(std::string_view file, std::string_view text,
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
  if (absl::EndsWithIgnoreCase(file, ".csv")) return ReadCsv(file, text, diagnostics);
  if (absl::EndsWithIgnoreCase(file, ".json")) return ReadJson(file, text, diagnostics);
  diagnostics.Error({file}, "a curve table must be .csv or .json");
  return {};
}

}  // namespace arbiter::engine
