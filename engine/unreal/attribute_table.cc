#include "engine/unreal/attribute_table.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/document/document.h"
#include "engine/text/lines.h"
#include "engine/text/names.h"
#include "engine/unreal/table.h"

namespace arbiter::engine {
namespace {

constexpr std::string_view kBase = "BaseValue";

// `cell` gives the text under a heading, or nothing.
void AddRow(std::string_view name, absl::FunctionRef<std::string_view(std::string_view)> cell,
            std::string_view doubtful_marks, const Location& where,
            std::vector<ImportedAttribute>& attributes, Diagnostics& diagnostics) {
  const std::vector<std::string> parts = absl::StrSplit(name, '.');
  if (parts.size() != 2 || parts[0].empty() || parts[1].empty()) {
    diagnostics.Error(where,
                      absl::StrCat("expected a row named Set.Attribute, but found ", Quoted(name)));
    return;
  }
  const auto number = [&](std::string_view heading) {
    return cell(heading).empty() ? std::nullopt
                                 : ReadNumber(cell(heading), doubtful_marks, where, diagnostics);
  };
  if (cell(kBase).empty()) diagnostics.Error(where, "this row has no BaseValue");
  attributes.push_back({parts[0], parts[1], where, number(kBase).value_or(0), number("MinValue"),
                        number("MaxValue")});
}

std::vector<ImportedAttribute> ReadCsv(std::string_view file, std::string_view text,
                                       Diagnostics& diagnostics) {
  const Table table = ReadTable(file, text, diagnostics);
  const absl::Span<const Table::Row> body = table.Body();
  if (body.empty() || !body.front().ColumnOf(kBase)) {
    diagnostics.Error({file},
                      "does not start with a header row such as ---,BaseValue,MinValue,MaxValue");
    return {};
  }
  const Table::Row& header = body.front();
  for (size_t i = 0; i < header.cells.size(); ++i) {
    if (!header.cells[i].empty() && header.ColumnOf(header.cells[i]) != i)
      diagnostics.Error(header.where,
                        absl::StrCat("two columns are headed ", Quoted(header.cells[i])));
  }
  const size_t names = header.ColumnOf("---").value_or(header.ColumnOf("Name").value_or(0));
  std::vector<ImportedAttribute> attributes;
  for (const Table::Row& row : body.subspan(1)) {
    const auto cell = [&](std::string_view heading) {
      return row.Cell(header.ColumnOf(heading).value_or(row.cells.size()));
    };
    // It is how a decimal comma between commas shows.
    if (row.cells.size() > header.cells.size()) {
      diagnostics.Error(
          row.where, absl::StrCat("this row has ", row.cells.size(), " cells, and the header has ",
                                  header.cells.size()));
    } else {
      AddRow(row.Cell(names), cell, table.doubtful_marks, row.where, attributes, diagnostics);
    }
  }
  return attributes;
}

std::vector<ImportedAttribute> ReadJson(std::string_view file, std::string_view text,
                                        Diagnostics& diagnostics) {
  const std::unique_ptr<Document> document = Document::Parse(file, text, diagnostics);
  if (document == nullptr) return {};
  if (document->root().kind != Node::Kind::kList) {
    diagnostics.Error(
        document->root().where,
        R"(expected a list of objects such as {"Name": "Vitals.Health", "BaseValue": 100})");
  }
  std::vector<ImportedAttribute> attributes;
  for (const Node* row : document->root().items) {
    const auto cell = [row](std::string_view key) -> std::string_view {
      for (const Node::Entry& entry : row->entries) {
        if (absl::EqualsIgnoreCase(entry.key->text, key))
          return absl::StripAsciiWhitespace(entry.value->text);
      }
      return {};
    };
    AddRow(cell("Name"), cell, "", row->where, attributes, diagnostics);
  }
  return attributes;
}

}  // namespace

std::vector<ImportedAttribute> ReadAttributeTable(std::string_view file, std::string_view text,
                                                  Diagnostics& diagnostics) {
  if (absl::EndsWithIgnoreCase(file, ".csv")) return ReadCsv(file, PlainLines(text), diagnostics);
  if (absl::EndsWithIgnoreCase(file, ".json")) return ReadJson(file, PlainLines(text), diagnostics);
  diagnostics.Error({file}, "an attribute table must be .csv or .json");
  return {};
}

}  // namespace arbiter::engine
