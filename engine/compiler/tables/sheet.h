// A table's cells in plain form, whichever way they were saved. Names in them are not yet looked
// up.

#ifndef ARBITER_ENGINE_COMPILER_TABLES_SHEET_H_
#define ARBITER_ENGINE_COMPILER_TABLES_SHEET_H_

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arbiter/schema/pack_schema.pb.h"
#include "common/spelling.h"
#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

struct Sheet {
  using ColumnDef = schema::TableDef::Column;

  struct Column {
    std::string name;
    const ColumnDef* def;
    ColumnDef::Type type;  // For a list, that of its values.
    bool is_list = false;
  };

  struct Cell {
    Location where;
    // None if it is empty, and several only in a list. Each is as a pack would write it.
    std::vector<std::string> values;
  };

  struct Row {
    // Its key, or else a fingerprint of its cells. The same row has it in every version of a pack.
    std::string name;
    std::vector<Cell> cells;
  };

  // Among the declared columns.
  std::optional<size_t> Find(std::string_view name) const {
    const auto end = columns.end() - std::ssize(across);
    const auto found = std::ranges::find(columns.begin(), end, name, &Column::name);
    return found == end ? std::nullopt : std::optional<size_t>(found - columns.begin());
  }

  // The message for a name that Find does not know.
  std::string Unknown(std::string_view name) const {
    std::vector<std::string> names;
    for (const ColumnDef& column : def->columns()) names.push_back(column.name());
    return UnknownName("column", name, names);
  }

  const schema::TableDef* def = nullptr;
  std::vector<Column> columns;  // The declared ones, and then one for each of `across`.
  std::vector<Cell> across;     // The other headings of a chart.
  std::optional<size_t> key;
  std::optional<size_t> group;
  std::vector<Row> rows;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_TABLES_SHEET_H_
