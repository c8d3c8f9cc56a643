#include "engine/compiler/tables/raw_sheet.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "common/names.h"
#include "engine/compiler/tables/grid.h"
#include "engine/compiler/unreal/table.h"
#include "engine/compiler/yaml/document.h"
#include "engine/compiler/yaml/plain_text.h"

namespace arbiter::engine {
namespace {

// Headings ignore case, spaces and underscores.
std::string Folded(std::string_view heading) {
  return absl::AsciiStrToLower(
      absl::StrReplaceAll(Trimmed(heading), {{" ", ""}, {"_", ""}, {"\n", ""}, {"\u00a0", ""}}));
}

using Headings = absl::flat_hash_map<std::string, size_t>;

const std::string& HeadingOf(const Sheet::Column& column) {
  return column.def->has_heading() ? column.def->heading() : column.name;
}

Headings HeadingsOf(const Sheet& sheet) {
  Headings headings;
  for (size_t i = 0; i < sheet.columns.size(); ++i)
    headings[Folded(HeadingOf(sheet.columns[i]))] = i;
  return headings;
}

// A row of a grid has some text.
size_t FirstCellOf(const Table::Row& row) {
  return absl::c_find_if(row.cells, [](const std::string& cell) { return !cell.empty(); }) -
         row.cells.begin();
}

bool IsFull(const RawSheet& raw) {
  return !raw.rows.empty() && raw.rows.size() * raw.rows.back().size() > kMaxCells;
}

// Reads a grid that may have titles above its header, and notes beside its columns.
class GridReader {
 public:
  GridReader(const Sheet& sheet, Table grid, Diagnostics& diagnostics)
      : sheet_(sheet),
        grid_(std::move(grid)),
        headings_(HeadingsOf(sheet)),
        diagnostics_(diagnostics) {}

  RawSheet Read(std::string_view file) && {
    std::erase_if(grid_.rows, [](const Table::Row& row) {
      return row.cells[FirstCellOf(row)].starts_with("//");
    });
    if (grid_.rows.empty()) {
      diagnostics_.Error({file}, "is empty, and has no header");
      return {};
    }
    const auto header = std::ranges::max_element(grid_.rows, {}, [&](const Table::Row& row) {
      return std::pair(HeadingsIn(row), FirstCellOf(row) + 1 < row.cells.size());
    });
    if (!FindColumns(*header)) return {};
    raw_.doubtful_marks = grid_.doubtful_marks;
    for (auto row = header + 1; row != grid_.rows.end() && !IsFull(raw_); ++row)
      Add(*row, *header, SplitSheetPath(file).has_value());
    return std::move(raw_);
  }

 private:
  size_t HeadingsIn(const Table::Row& row) const {
    absl::flat_hash_set<std::string> found;
    for (const std::string& cell : row.cells) {
      if (std::string heading = Folded(cell); headings_.contains(heading))
        found.insert(std::move(heading));
    }
    return found.size();
  }

  bool FindColumns(const Table::Row& header) {
    std::vector<std::optional<size_t>> found(sheet_.columns.size());
    bool ok = true;
    for (size_t at = 0; at < header.cells.size(); ++at) {
      const auto column = headings_.find(Folded(header.cells[at]));
      if (column == headings_.end() || !std::exchange(found[column->second], at)) continue;
      diagnostics_.Error(header.PlaceOf(at),
                         absl::StrCat("two columns are headed ", Quoted(header.cells[at])));
      ok = false;
    }
    // Unreal heads its names with ---, and a chart's corner is often blank.
    const size_t first = FirstCellOf(header);
    if (sheet_.key && !found[*sheet_.key] && (header.cells[first] == "---" || first > 0))
      found[*sheet_.key] = header.cells[first] == "---" ? first : first - 1;
    for (size_t i = 0; i < found.size(); ++i) {
      places_.push_back(found[i].value_or(0));
      if (found[i]) continue;
      diagnostics_.Error(header.where,
                         absl::StrCat("no column is headed ", Quoted(HeadingOf(sheet_.columns[i])),
                                      "; the header is taken to be this row, which has ",
                                      Quoted(absl::StrJoin(header.cells, ", "))));
      ok = false;
    }
    if (ok && sheet_.def->has_across()) FindAcross(header);
    return ok;
  }

  void FindAcross(const Table::Row& header) {
    for (size_t at = places_[*sheet_.key] + 1; at < header.cells.size(); ++at) {
      if (header.cells[at].empty() || header.cells[at].starts_with("//") ||
          headings_.contains(Folded(header.cells[at])))
        continue;
      raw_.across.push_back({header.PlaceOf(at), std::string(Trimmed(header.cells[at]))});
      places_.push_back(at);
    }
  }

  void Add(const Table::Row& row, const Table::Row& header, bool is_workbook) {
    std::vector<RawCell> cells;
    cells.reserve(places_.size());
    for (const size_t at : places_) {
      const Location where =
          is_workbook ? Location{row.where.file, row.where.line, static_cast<int>(at) + 1}
                      : row.PlaceOf(at);
      cells.push_back({where, std::string(Trimmed(row.Cell(at)))});
    }
    if (absl::c_all_of(cells, [](const RawCell& cell) { return cell.empty(); })) return;
    const size_t first = FirstCellOf(row);
    if (row.cells == header.cells) {
      diagnostics_.Error(row.where, "this row repeats the header; a sheet has one table");
    } else if (row.IsSummaryLabel(first)) {
      diagnostics_.Error(row.PlaceOf(first),
                         "this row seems to sum up the others; to skip it, start it with //");
    } else if (!is_workbook && row.starts.size() > header.starts.size() &&
               !row.Cell(header.starts.size()).empty()) {
      diagnostics_.Error(row.PlaceOf(header.starts.size()),
                         "this row has more cells than the header, so a comma may have split one; "
                         "put that in quotes, or give notes a heading");
    } else {
      raw_.rows.push_back(std::move(cells));
    }
  }

  const Sheet& sheet_;
  Table grid_;
  Headings headings_;
  Diagnostics& diagnostics_;
  std::vector<size_t> places_;  // Where each of the sheet's columns is in the grid.
  RawSheet raw_;
};

// Reads rows in which each cell names its column.
class RecordReader {
 public:
  explicit RecordReader(const Sheet& sheet) : sheet_(sheet), headings_(HeadingsOf(sheet)) {
    for (size_t i = 0; i < sheet.columns.size(); ++i)
      headings_.try_emplace(Folded(sheet.columns[i].name), i);
  }

  // Returns whether there is room for it.
  bool StartRow(const Location& where) {
    if (IsFull(raw_)) return false;
    raw_.rows.emplace_back(sheet_.columns.size() + raw_.across.size(), RawCell{where});
    return true;
  }

  // Returns whether the table has such a column.
  bool Set(const RawCell& heading, RawCell cell) {
    auto column = headings_.find(Folded(heading.text));
    if (column == headings_.end()) {
      if (!sheet_.def->has_across()) return false;
      column =
          headings_.emplace(Folded(heading.text), sheet_.columns.size() + raw_.across.size()).first;
      raw_.across.push_back(heading);
      raw_.rows.back().push_back({});
    }
    raw_.rows.back()[column->second] = std::move(cell);
    return true;
  }

  RawSheet Finish() && {
    for (std::vector<RawCell>& row :
         IsFull(raw_) ? absl::Span<std::vector<RawCell>>() : absl::MakeSpan(raw_.rows))
      row.resize(sheet_.columns.size() + raw_.across.size(), RawCell{row.front().where});
    return std::move(raw_);
  }

 private:
  const Sheet& sheet_;
  Headings headings_;
  RawSheet raw_;
};

Location Whole(Location where) {
  where.text_shift = -1;
  return where;
}

RawSheet ReadWrittenRows(const Sheet& sheet, const SourceMap& places, Diagnostics& diagnostics) {
  RecordReader reader(sheet);
  for (const schema::TableDef::Row& row : sheet.def->rows()) {
    if (!reader.StartRow(Whole(places.Of(row)))) break;
    for (const schema::TableDef::Cell& cell : row.cells()) {
      const Location where = Whole(cell.has_text() ? places.Of(cell.text()) : places.Of(cell));
      if (!reader.Set({Whole(places.Of(cell)), cell.column()},
                      {where, cell.text(), {cell.texts().begin(), cell.texts().end()}}))
        diagnostics.Error(places.Of(cell), sheet.Unknown(cell.column()));
    }
  }
  return std::move(reader).Finish();
}

// Unreal writes a tag as {"TagName": ...}, and a container of them as {"GameplayTags": [...]}.
void AddScalars(const Node& node, std::vector<std::string>& texts) {
  if (node.kind == Node::Kind::kScalar) texts.push_back(node.text);
  for (const Node* item : node.items) AddScalars(*item, texts);
  for (const Node::Entry& entry : node.entries) {
    if (entry.key->text != "ParentTags") AddScalars(*entry.value, texts);
  }
}

RawSheet ReadJson(const Sheet& sheet, const v1::PackFile& file, Diagnostics& diagnostics) {
  const std::unique_ptr<Document> document = Document::Parse(file.path(), file.text(), diagnostics);
  if (document == nullptr) return {};
  const Node& root = document->root();
  if (root.kind != Node::Kind::kList || absl::c_any_of(root.items, [](const Node* row) {
        return row->kind != Node::Kind::kMapping;
      })) {
    diagnostics.Error(
        root.where, R"(a table in JSON is a list of rows, as in [{"Name": "Sword", "Price": 10}])");
    return {};
  }
  RecordReader reader(sheet);
  absl::flat_hash_set<std::string> seen;
  for (const Node* row : root.items) {
    if (!reader.StartRow(Whole(row->where))) break;
    for (const auto& [key, value] : row->entries) {
      RawCell cell{Whole(value->where), value->text};
      if (value->kind != Node::Kind::kScalar) AddScalars(*value, cell.items);
      if (reader.Set({Whole(key->where), key->text}, std::move(cell)))
        seen.insert(Folded(key->text));
    }
  }
  for (const Sheet::Column& column : sheet.columns) {
    if (!root.items.empty() && !seen.contains(Folded(HeadingOf(column))) &&
        !seen.contains(Folded(column.name)))
      diagnostics.Error({file.path()}, absl::StrCat("no row has ", Quoted(HeadingOf(column))));
  }
  return std::move(reader).Finish();
}

}  // namespace

RawSheet FindCells(const Sheet& sheet, const v1::PackFile* file, const SourceMap& places,
                   Diagnostics& diagnostics) {
  if (file == nullptr) return ReadWrittenRows(sheet, places, diagnostics);
  if (SplitSheetPath(file->path()))
    return GridReader(sheet, ReadGrid(file->path(), file->text()), diagnostics).Read(file->path());
  if (!CheckPlainText(file->path(), file->text(), diagnostics)) return {};
  if (absl::EndsWithIgnoreCase(file->path(), ".json")) return ReadJson(sheet, *file, diagnostics);
  return GridReader(sheet, ReadTable(file->path(), file->text(), diagnostics), diagnostics)
      .Read(file->path());
}

}  // namespace arbiter::engine
