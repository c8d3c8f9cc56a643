#include "engine/formula/data_table.h"

#include <algorithm>

namespace arbiter::engine {

std::optional<uint32_t> KeyIndex::Find(const Value& key) const {
  const auto found = places_.find(Plain(key));
  return found == places_.end() ? std::nullopt : std::optional(found->second);
}

KeyIndex::Key KeyIndex::Plain(const Value& key) {
  if (const auto* text = std::get_if<std::string>(&key)) return *text;
  if (const auto* content = std::get_if<ContentRef>(&key)) return content->id;
  return std::get<double>(key);
}

void DataTable::Group::Add(uint32_t row, double weight) {
  rows.push_back(row);
  sums.push_back((sums.empty() ? 0 : sums.back()) + weight);
}

std::optional<uint32_t> DataTable::Group::Pick(double roll) const {
  const auto found = std::ranges::upper_bound(sums, sums.empty() ? 0 : roll * sums.back());
  return found == sums.end() ? std::nullopt : std::optional(rows[found - sums.begin()]);
}

}  // namespace arbiter::engine
