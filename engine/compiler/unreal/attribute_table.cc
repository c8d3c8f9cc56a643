#include "engine/compiler/unreal/attribute_table.h"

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
#include "common/lines.h"
#include "common/names.h"
#include "engine/compiler/unreal/table.h"
#include "engine/compiler/yaml/document.h"

namespace arbiter::engine {
namespace {

constexpr std::string_view kBase = "BaseValue";

struct Cell {
  std::string_view text;
  Location where;
};

// `cell` gives what is under a heading. Its text is empty if there is nothing.
void AddRow(const Cell& name, absl::FunctionRef<Cell(std::string_view)> cell,
            std::string_view doubtful_marks, std::vector<ImportedAttribute>& attributes,
            Diagnostics& diagnostics) {
  const std::vector<std::string> parts = absl::StrSplit(name.text, '.');
  if (parts.size() != 2 || parts[0].empty() || parts[1].empty()) {
    diagnostics.Error(name.where, absl::StrCat("expected a row named Set.Attribute, but found ",
                                               Quoted(name.text)));
    return;
  }
  const auto number = [&](std::string_view heading) {
    const auto [text, where] = cell(heading);
    return text.empty() ? std::nullopt : ReadNumber(text, doubtful_marks, where, diagnostics);
  };
  if (cell(kBase).text.empty()) diagnostics.Error(cell(kBase).where, "this row has no BaseValue");
  attributes.push_back({parts[0], parts[1], name.where, number(kBase).value_or(0),
                        number("MinValue"), number("MaxValue")});
}

std::vector<ImportedAttribute> ReadAttributeCsv(std::string_view file, std::string_view text,
                                                Diagnostics& diagnostics) {
  const Table table = ReadTable(file, text, diagnostics);
  const absl::Span<const Table::Row> body = table.Body();
  if (body.empty() || !body.front().ColumnOf(kBase)) {
    diagnostics.Error(body.empty() ? Location{file} : body.front().where,
                      "the table does not start with a header row such as "
                      "---,BaseValue,MinValue,MaxValue");
    return {};
  }
  const Table::Row& header = body.front();
  for (size_t i = 0; i < header.cells.size(); ++i) {
    if (!header.cells[i].empty() && header.ColumnOf(header.cells[i]) != i)
      diagnostics.Error(header.PlaceOf(i),
                        absl::StrCat("two columns are headed ", Quoted(header.cells[i])));
  }
  const size_t names = header.ColumnOf("---").value_or(header.ColumnOf("Name").value_or(0));
  std::vector<ImportedAttribute> attributes;
  for (const Table::Row& row : body.subspan(1)) {
    const auto cell = [&](std::string_view heading) {
      const size_t column = header.ColumnOf(heading).value_or(row.cells.size());
      return Cell{row.Cell(column), row.PlaceOf(column)};
    };
    if (row.ColumnOf(kBase) && !absl::StrContains(row.Cell(names), '.')) {
      diagnostics.Error(row.where,
                        absl::StrCat("this row looks like a second header, after the one on line ",
                                     header.where.line, "; give each table a file of its own"));
      break;
    }
    if (row.IsSummaryLabel(names)) {
      diagnostics.Error(row.where,
                        absl::StrCat("the row ", Quoted(row.Cell(names)),
                                     " is no attribute; remove it, or start it with //"));
    } else if (row.cells.size() > header.cells.size()) {
      // A decimal comma in a comma-separated file shows up as an extra cell.
      diagnostics.Error(row.PlaceOf(header.cells.size()),
                        absl::StrCat("this row has ", row.cells.size(),
                                     " cells, and the header has ", header.cells.size()));
    } else {
      AddRow({row.Cell(names), row.PlaceOf(names)}, cell, table.doubtful_marks, attributes,
             diagnostics);
    }
  }
  return attributes;
}

std::vector<ImportedAttribute> ReadAttributeJson(std::string_view file, std::string_view text,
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
    const auto cell = [row](std::string_view key) -> Cell {
      for (const Node::Entry& entry : row->entries) {
        if (absl::EqualsIgnoreCase(entry.key->text, key))
          return {absl::StripAsciiWhitespace(entry.value->text), entry.value->where};
      }
      return {"", row->where};
    };
    AddRow(cell("Name"), cell, "", attributes, diagnostics);
  }
  return attributes;
}

}  // namespace

std::vector<ImportedAttribute> ReadAttributeTable(std::string_view file, std::string_view text,
                                                  Diagnostics& diagnostics) {
  if (absl::EndsWithIgnoreCase(file, ".csv"))
    return ReadAttributeCsv(file, PlainLines(text), diagnostics);
  if (absl::EndsWithIgnoreCase(file, ".json"))
    return ReadAttributeJson(file, PlainLines(text), diagnostics);
  diagnostics.Error({file}, "an attribute table must be .csv or .json");
  return {};
}

}  // namespace arbiter::engine
