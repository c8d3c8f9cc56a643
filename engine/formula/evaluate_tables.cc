// What formulas read of tables.

#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/formula/evaluation.h"

namespace arbiter::engine {

Value Evaluation::OfTable(const Node& node) {
  if (node.op == Op::kCell) return CellOf(node);
  const DataTable& table = catalog_.table_values[static_cast<TableId>(node.id)];
  if (node.op == Op::kPickRow) return PickRow(node, table);
  if (node.op == Op::kRows) {
    const DataTable::Group* group = GroupOf(node, table);
    if (group == nullptr || !Fits(group->rows.size()) || !Spend(std::ssize(group->rows) / 16))
      return {};
    ValueList rows;
    for (const uint32_t row : group->rows) rows.emplace_back(table.RowAt(row));
    return Collection({std::move(rows)});
  }
  const std::optional<uint32_t> row = PlaceOfKey(node, 0, table.rows_by_key);
  if (!row) return {};
  if (node.op == Op::kRowOf) return table.RowAt(*row);
  const std::optional<uint32_t> column = PlaceOfKey(node, 1, table.columns_by_key);
  return column ? table.Cell(*row, *column) : Value();
}

Value Evaluation::CellOf(const Node& node) {
  const auto row = As<ContentRef>(At(node, 0));
  if (fault_) return {};
  const DataTable& table = catalog_.table_values[At(node, 0).type.table];
  // After an upgrade, a run's variable can hold a row of another table.
  if (const uint32_t place = row.id - table.first_id; place < table.height) {
    const Value& cell = table.Cell(place, node.id);
    if (!std::holds_alternative<std::monostate>(cell)) return cell;
  }
  Fail(Reason::kMissingValue,
       absl::StrCat("the row ", Quoted(catalog_.Name(row)), " has no ", formula_.names[node.name]));
  return {};
}

Value Evaluation::PickRow(const Node& node, const DataTable& table) {
  for (const DataTable::Group* group = GroupOf(node, table); group != nullptr && Spend(1);) {
    const std::optional<uint32_t> row = group->Pick(world_->Roll());
    if (!row) break;
    const auto* next =
        table.nested ? std::get_if<std::string>(&table.Cell(*row, *table.nested)) : nullptr;
    if (next == nullptr) return table.RowAt(*row);
    group = &table.groups.at(*next);
  }
  Fail(Reason::kMissingValue, "there is nothing to pick");
  return {};
}

std::optional<uint32_t> Evaluation::PlaceOfKey(const Node& node, size_t operand,
                                               const KeyIndex& index) {
  const Value key = Any(At(node, operand));
  if (fault_) return std::nullopt;
  const std::optional<uint32_t> place = index.Find(key);
  if (!place)
    Fail(Reason::kMissingValue,
         absl::StrCat(catalog_.tables.Name(static_cast<TableId>(node.id)), " has no ",
                      operand == 0 ? "row" : "column", " for ", Show(key)));
  return place;
}

const DataTable::Group* Evaluation::GroupOf(const Node& node, const DataTable& table) {
  if (node.arity == 0) return &table.all;
  const std::string name = Text(At(node, 0));
  if (const auto found = table.groups.find(name); !fault_ && found != table.groups.end())
    return &found->second;
  Fail(Reason::kMissingValue, absl::StrCat(catalog_.tables.Name(static_cast<TableId>(node.id)),
                                           " has no group ", Quoted(name)));
  return nullptr;
}

}  // namespace arbiter::engine
