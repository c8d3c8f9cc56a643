// A table of a pack, as formulas read it.

#ifndef ARBITER_ENGINE_FORMULA_DATA_TABLE_H_
#define ARBITER_ENGINE_FORMULA_DATA_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/values/type.h"
#include "engine/values/value.h"

namespace arbiter::engine {

// Finds rows, or columns, by a number, text or content.
class KeyIndex {
 public:
  // Returns whether the key is new.
  bool Add(const Value& key, uint32_t place) {
    return places_.try_emplace(Plain(key), place).second;
  }
  std::optional<uint32_t> Find(const Value& key) const;

 private:
  using Key = std::variant<double, std::string, uint32_t>;
  static Key Plain(const Value& key);

  absl::flat_hash_map<Key, uint32_t> places_;
};

struct DataTable {
  struct Column {
    std::string name;
    std::optional<Type> type;  // None for a column of formulas, which only templates use.
  };

  // Rows that are listed or picked from together.
  struct Group {
    std::vector<uint32_t> rows;
    std::vector<double> sums;  // Of the weights, up to and including each row's.

    void Add(uint32_t row, double weight);
    // `roll` is from 0 up to 1. Nothing if no row has any weight.
    std::optional<uint32_t> Pick(double roll) const;
  };

  // Rows count from 0 within a table. Their IDs in the catalog start at `first_id`.
  ContentRef RowAt(uint32_t row) const { return {Type::kRow, first_id + row}; }
  const Value& Cell(uint32_t row, uint32_t column) const {
    return cells[size_t{row} * width + column];
  }

  uint32_t first_id = 0;
  uint32_t height = 0;
  uint32_t width = 0;  // Its columns, and then those of a chart.
  std::vector<Column> columns;
  ValueList cells;  // Row by row. An empty one is a monostate.

  std::optional<Type> key_type;
  KeyIndex rows_by_key;
  std::optional<Type> across_type;
  KeyIndex columns_by_key;

  Group all;
  bool has_groups = false;
  absl::flat_hash_map<std::string, Group> groups;
  std::optional<uint32_t> nested;  // The column that sends a pick on to another group.
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_DATA_TABLE_H_
