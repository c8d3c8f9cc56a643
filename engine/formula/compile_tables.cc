// Compiles look-ups in tables.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/spelling.h"
#include "engine/formula/compiler.h"

namespace arbiter::engine {

std::optional<TableId> Compiler::TableIn(const Syntax& argument) const {
  if (argument.kind != Syntax::Kind::kName || IsBound(argument.text)) return std::nullopt;
  return scope_.catalog->tables.Find(argument.text);
}

Compiler::Operand Compiler::LookUp(const Syntax& callee, TableId id, Arguments arguments) {
  const DataTable& table = scope_.catalog->table_values[id];
  if (!table.key_type)
    return Error(callee,
                 absl::StrCat(callee.text, " has no key; use rows or pick, or give it one"));
  const bool is_across = table.across_type && arguments.size() > 1;
  if (!Arity(callee, arguments, is_across ? 2 : 1)) return std::nullopt;
  const Operand key = Key(callee, arguments[0], *table.key_type, table.rows_by_key);
  if (!is_across)
    return Emit({.op = Op::kRowOf, .type = Type::RowOf(id), .id = static_cast<uint32_t>(id)},
                {key});
  return Emit({.op = Op::kAcross, .id = static_cast<uint32_t>(id)},
              {key, Key(callee, arguments[1], *table.across_type, table.columns_by_key)});
}

Compiler::Operand Compiler::Key(const Syntax& callee, const Syntax& argument, Type type,
                                const KeyIndex& index) {
  const Operand key = Typed(argument, type);
  // A named formula may be asked for what is not there, to see whether it is.
  if (!key || expansion_ != nullptr || scope_.conditional) return key;
  const Formula::Node& node = formula_.nodes[*key];
  Value written;
  if (node.op == Op::kNumber) written = node.number;
  if (node.op == Op::kText) written = formula_.names[node.name];
  if (node.op == Op::kContent) written = ContentRef{type.kind, node.id};
  if (written == Value() || index.Find(written)) return key;
  return Error(Leftmost(argument), absl::StrCat(callee.text, " has nothing under this key"));
}

Compiler::Operand Compiler::Rows(const Syntax& callee, Arguments arguments) {
  if (!Arity(callee, arguments, arguments.size() > 1 ? 2 : 1)) return std::nullopt;
  const std::optional<uint32_t> id = Content(scope_.catalog->tables, arguments[0]);
  const bool picks = callee.text == "pick";
  if (!id || (picks && !MayRoll(callee))) return std::nullopt;
  const DataTable& table = scope_.catalog->table_values[static_cast<TableId>(*id)];
  const Type row = Type::RowOf(static_cast<TableId>(*id));
  const Formula::Node node{
      .op = picks ? Op::kPickRow : Op::kRows, .type = picks ? row : Type::ListOf(row), .id = *id};
  if (arguments.size() == 1) {
    if (!picks || !table.has_groups) return Emit(node);
    return Error(callee, "say which group to pick from, after the table");
  }
  const Syntax& group = arguments[1];
  if (!table.has_groups) return Error(Leftmost(group), "this table has no group");
  if (group.kind != Syntax::Kind::kString || table.groups.contains(group.text))
    return Emit(node, {Typed(group, Type::kText)});
  std::vector<std::string> known;
  for (const auto& [name, rows] : table.groups) known.push_back(name);
  std::ranges::sort(known);
  return Error(group, UnknownName("group", group.text, known));
}

Compiler::Operand Compiler::NthRow(const Syntax& callee, Arguments arguments) {
  const std::optional<uint32_t> id =
      Arity(callee, arguments, 2) ? Content(scope_.catalog->tables, arguments[0]) : std::nullopt;
  if (!id) return std::nullopt;
  const DataTable& table = scope_.catalog->table_values[static_cast<TableId>(*id)];
  const double place = arguments[1].number;
  if (arguments[1].kind != Syntax::Kind::kNumber || place != std::floor(place) ||
      place >= table.height)
    return Error(Leftmost(arguments[1]), absl::StrCat("write a whole number below ", table.height));
  return Emit({.op = Op::kContent,
               .type = Type::RowOf(static_cast<TableId>(*id)),
               .id = table.RowAt(static_cast<uint32_t>(place)).id});
}

Compiler::Operand Compiler::Cell(const Syntax& member, Operand row) {
  const std::vector<DataTable::Column>& columns =
      scope_.catalog->table_values[TypeOf(row).table].columns;
  std::vector<std::string> known;
  for (const DataTable::Column& column : columns) {
    if (column.name != member.text) {
      known.push_back(column.name);
      continue;
    }
    if (!column.type)
      return Error(member,
                   absl::StrCat("only a template can use a column of formulas, as $", column.name));
    return Emit({.op = Op::kCell,
                 .type = *column.type,
                 .id = static_cast<uint32_t>(known.size()),
                 .name = Intern(member.text)},
                {row});
  }
  return Error(member, UnknownName("column", member.text, known));
}

}  // namespace arbiter::engine
