#include "engine/compiler/tables/read_sheet.h"

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/crc/crc32c.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/names.h"
#include "engine/compiler/tables/grid.h"
#include "engine/compiler/tables/raw_sheet.h"
#include "engine/formula/parse.h"

namespace arbiter::engine {
namespace {

using Column = Sheet::ColumnDef;

bool CanBeKey(Column::Type type) {
  return type != Column::TYPE_BOOLEAN && type != Column::TYPE_FORMULA && type != Column::TYPE_ROW &&
         type != Column::TYPE_LIST;
}

class SheetReader {
 public:
  SheetReader(const schema::TableDef& def, const SourceMap& places, Diagnostics& diagnostics)
      : def_(def), places_(places), diagnostics_(diagnostics), sheet_{.def = &def} {}

  Sheet Read(const v1::PackFile* file, size_t& cells) && {
    DeclareColumns();
    CheckSource(file);
    if (failed_) return std::move(sheet_);
    const RawSheet raw = FindCells(sheet_, file, places_, diagnostics_);
    if (cells += raw.rows.size() * (sheet_.columns.size() + raw.across.size()); cells > kMaxCells) {
      Error(def_, "with this table, the pack has more than 2,000,000 cells");
      return std::move(sheet_);
    }
    for (const RawCell& heading : raw.across) AddAcross(heading, raw.doubtful_marks);
    sheet_.rows.resize(raw.rows.size());
    for (size_t column = 0; column < sheet_.columns.size(); ++column) ReadColumn(raw, column);
    for (const std::optional<size_t> column : {sheet_.key, sheet_.group}) {
      if (column) CheckSpelling(*column);
    }
    NameRows();
    return std::move(sheet_);
  }

 private:
  void Error(const auto& part, std::string message) {
    diagnostics_.Error(places_.Of(part), std::move(message));
    failed_ = true;
  }

  void DeclareColumns() {
    for (const Column& column : def_.columns()) Declare(column);
    if (sheet_.columns.empty()) {
      Error(def_, "a table needs at least one column, as in columns: {Name: text}");
      return;
    }
    if (def_.has_group()) sheet_.group = Named(def_.group());
    if (def_.has_key() || !def_.has_group()) sheet_.key = def_.has_key() ? Named(def_.key()) : 0;
    if (const Column* key = sheet_.key ? sheet_.columns[*sheet_.key].def : nullptr;
        key != nullptr && (!CanBeKey(key->type()) || key->optional() || key->has_default_()))
      Error(*key, "a key is a number, text or content, with no default, and is not optional");
    if (const Column* group = sheet_.group ? sheet_.columns[*sheet_.group].def : nullptr;
        group != nullptr &&
        ((group->type() != Column::TYPE_TEXT && group->type() != Column::TYPE_NAME) ||
         group->optional()))
      Error(*group, "a group is text, and is not optional");
    const Column& across = def_.across();
    if (def_.has_across() && (!sheet_.key || !CanBeKey(across.type()) ||
                              across.type() == Column::TYPE_GROUP || across.optional()))
      Error(across,
            "a chart has a key, and across is a number, text or content, and is not optional");
  }

  void Declare(const Column& def) {
    const bool is_list = def.type() == Column::TYPE_LIST;
    const Column::Type type = is_list ? def.of() : def.type();
    failed_ |= !def.has_type();
    if (!IsIdentifier(def.name()))
      Error(def, absl::StrCat(
                     Quoted(def.name()),
                     " cannot name a column; use letters, digits and _, and give it a heading"));
    if (is_list != def.has_of() || type == Column::TYPE_LIST ||
        (is_list && type == Column::TYPE_FORMULA))
      Error(def, "a list says what it holds, as in of: tag, and that is no list or formula");
    if ((type == Column::TYPE_ROW || type == Column::TYPE_GROUP) != def.has_table())
      Error(def, "a row or a group says whose it is, with table, and no other column does");
    if (def.has_prefix() && (type <= Column::TYPE_BOOLEAN || type == Column::TYPE_FORMULA))
      Error(def.prefix(), "prefix is for names");
    sheet_.columns.push_back({def.name(), &def, type, is_list});
  }

  std::optional<size_t> Named(const std::string& name) {
    const std::optional<size_t> column = sheet_.Find(name);
    if (!column) Error(name, sheet_.Unknown(name));
    return column;
  }

  void CheckSource(const v1::PackFile* file) {
    if (def_.has_file() == places_.HasKey(&def_, schema::TableDef::kRowsFieldNumber)) {
      Error(def_, "give either file or rows");
    } else if (def_.has_sheet() && !IsWorkbookPath(def_.file())) {
      Error(def_.sheet(), "sheet is for an .xlsx workbook");
    } else if (const std::string kind =
                   absl::AsciiStrToLower(std::filesystem::path(def_.file()).extension().string());
               kind == ".xls" || kind == ".xlsb" || kind == ".ods" || kind == ".numbers") {
      Error(def_.file(), absl::StrCat("cannot read ", kind, "; save it as .xlsx or .csv"));
    } else if (def_.has_file() && file == nullptr) {
      Error(def_.file(), absl::StrCat("cannot find ", Quoted(def_.file()),
                                      "; the path is relative to this file"));
    }
  }

  void AddAcross(const RawCell& heading, std::string_view doubtful_marks) {
    sheet_.across.push_back(ReadCell(heading, {"a heading", &def_.across(), def_.across().type()},
                                     doubtful_marks, diagnostics_));
    sheet_.columns.push_back({heading.text, &def_.across(), Column::TYPE_NUMBER});
  }

  void ReadColumn(const RawSheet& raw, size_t at) {
    const Sheet::Column& column = sheet_.columns[at];
    const Column& def = *column.def;
    std::optional<Sheet::Cell> fallback;
    if (def.has_default_())
      fallback = ReadCell({places_.Of(def.default_()), def.default_()}, column, "", diagnostics_);
    const bool has_percentages = column.type == Column::TYPE_NUMBER && !column.is_list &&
                                 absl::c_any_of(raw.rows, [&](const std::vector<RawCell>& row) {
                                   return row[at].text.ends_with('%');
                                 });
    for (size_t i = 0; i < raw.rows.size(); ++i) {
      const RawCell& written = raw.rows[i][at];
      const Sheet::Cell& cell = sheet_.rows[i].cells.emplace_back(
          written.empty() && fallback
              ? *fallback
              : ReadCell(written, column, raw.doubtful_marks, diagnostics_));
      if (double number = 0; has_percentages && !written.empty() && !written.text.ends_with('%') &&
                             !cell.values.empty() && absl::SimpleAtod(cell.values[0], &number) &&
                             std::abs(number) > 1)
        diagnostics_.Error(written.where,
                           absl::StrCat(column.name, " has percentages, so ", written.text,
                                        " may lack its %; write it as a percentage"));
    }
  }

  // Keys and groups are exact, so two that differ only in case are most likely one.
  void CheckSpelling(size_t column) {
    absl::flat_hash_map<std::string, const Sheet::Cell*> firsts;
    for (const Sheet::Row& row : sheet_.rows) {
      const Sheet::Cell& cell = row.cells[column];
      if (cell.values.empty()) continue;
      const auto [first, is_new] = firsts.try_emplace(absl::AsciiStrToLower(cell.values[0]), &cell);
      const bool is_same = first->second->values == cell.values;
      if (is_new || (is_same && column != sheet_.key)) continue;
      diagnostics_.Error(
          cell.where,
          absl::StrCat(Quoted(cell.values[0]),
                       is_same ? " is already the key" : " differs only in case from that",
                       " of the row at ", first->second->where.ToString()));
    }
  }

  void NameRows() {
    absl::flat_hash_map<std::string, int> counts;
    for (Sheet::Row& row : sheet_.rows) {
      if (sheet_.key) {
        row.name = absl::StrJoin(row.cells[*sheet_.key].values, "");
      } else {
        std::string all;
        for (const Sheet::Cell& cell : row.cells)
          absl::StrAppend(&all, absl::StrJoin(cell.values, "\t"), "\n");
        row.name = absl::StrCat(
            absl::StrJoin(row.cells[*sheet_.group].values, ""), "/",
            absl::Hex(static_cast<uint32_t>(absl::ComputeCrc32c(all)), absl::kZeroPad8));
      }
      if (const int count = counts[row.name]++; count > 0) absl::StrAppend(&row.name, "/", count);
    }
  }

  const schema::TableDef& def_;
  const SourceMap& places_;
  Diagnostics& diagnostics_;
  Sheet sheet_;
  bool failed_ = false;
};

}  // namespace

std::string PathFrom(std::string_view importer, std::string_view relative) {
  return (std::filesystem::path(importer).parent_path() /
          absl::StrReplaceAll(relative, {{"\\", "/"}}))
      .lexically_normal()
      .generic_string();
}

std::string PathOf(const schema::TableDef& def, std::string_view importer) {
  const std::string path = PathFrom(importer, def.file());
  return IsWorkbookPath(path) ? absl::StrCat(path, "#", def.has_sheet() ? def.sheet() : def.name())
                              : path;
}

Sheet ReadSheet(const schema::TableDef& def, const v1::PackFile* file, const SourceMap& places,
                size_t& cells, Diagnostics& diagnostics) {
  return SheetReader(def, places, diagnostics).Read(file, cells);
}

}  // namespace arbiter::engine
