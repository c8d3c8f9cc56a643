#include "engine/compiler/report/outline.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_join.h"
#include "engine/compiler/pack/written_rules.h"

namespace arbiter::engine {
namespace {

void SetPlace(const Location& where, auto& out) {
  out.set_file(where.file);
  out.set_line(static_cast<uint32_t>(where.line));
}

void Outline(const Sheet& sheet, v1::PackOutline::Table& out) {
  out.set_name(sheet.def->name());
  for (const Sheet::Column& column : sheet.columns) out.add_columns(column.name);
  for (const Sheet::Row& row : sheet.rows) {
    v1::PackOutline::Row& shown = *out.add_rows();
    for (const Sheet::Cell& cell : row.cells) {
      shown.add_cells(absl::StrJoin(cell.values, ", "));
      if (shown.line() == 0) SetPlace(cell.where, shown);
    }
  }
}

}  // namespace

v1::PackOutline OutlineOf(const PackFiles& files) {
  v1::PackOutline outline;
  Diagnostics unused;
  unused.MarkStored();
  LoadPack(files, "", unused, [&](const WrittenRules& rules, Diagnostics&) {
    for (const auto& [key, where] : rules.declarations) {
      v1::PackOutline::Definition& definition = *outline.add_definitions();
      definition.set_kind(key.first);
      definition.set_name(key.second);
      SetPlace(where, definition);
    }
    for (const Sheet& sheet : rules.sheets) Outline(sheet, *outline.add_tables());
  });
  std::ranges::sort(*outline.mutable_definitions(), [](const auto& left, const auto& right) {
    return std::tie(left.kind(), left.name()) < std::tie(right.kind(), right.name());
  });
  return outline;
}

}  // namespace arbiter::engine
