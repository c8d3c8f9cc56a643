#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/formula/evaluation.h"

namespace arbiter::engine {

Value Evaluation::OfMap(const Node& node) {
  Entries map = Current(At(node, 0));
  if (fault_) return {};
  if (node.op == Op::kSize) return static_cast<double>(map.keys.size());
  if (node.op == Op::kKeys) return MakeList(node.type, std::move(map.keys));
  if (node.op == Op::kMapValues) return MakeList(node.type, std::move(map.values));

  Value key = Any(At(node, 1));
  if (fault_) return {};
  if (node.op == Op::kWithoutKeys) {
    const ValueList unwanted = ElementsOf(key);
    if (!Spend(std::ssize(unwanted) * std::ssize(map.keys) / 64)) return {};
    Entries rest{.is_map = true};
    for (size_t i = 0; i < map.keys.size(); ++i) {
      if (!absl::c_linear_search(unwanted, map.keys[i]))
        rest.Add(std::move(map.keys[i]), std::move(map.values[i]));
    }
    return Collection(std::move(rest));
  }

  const auto at = static_cast<size_t>(absl::c_find(map.keys, key) - map.keys.begin());
  const bool found = at < map.keys.size();
  if (node.op == Op::kContains) return found;
  if (node.op == Op::kGet) {
    if (found) return std::move(map.values[at]);
    if (node.arity == 3) return Any(At(node, 2));
    Fail(Reason::kMissingValue, absl::StrCat("the map has no key ", Show(key)));
    return {};
  }
  Value value = Any(At(node, 2));
  if (found) {
    map.values[at] = std::move(value);
  } else if (Fits(map.keys.size() + 1)) {
    map.Add(std::move(key), std::move(value));
  }
  return Collection(std::move(map));
}

Value Evaluation::NewCollection(const Node& node) {
  if (node.op == Op::kElement) return *element_;
  if (node.op == Op::kEmpty)
    return node.type.kind == Type::kMap ? Collection({.is_map = true}) : MakeList(node.type, {});
  if (node.op == Op::kSingleton) return Collection({{Any(At(node, 0))}});
  const auto count =
      static_cast<size_t>(std::clamp<double>(Number(At(node, 0)), 0, kMaxEntries + 1));
  if (!Fits(count) || !Spend(static_cast<int64_t>(count / 16))) return {};
  ValueList numbers;
  for (size_t i = 0; i < count; ++i) numbers.emplace_back(static_cast<double>(i));
  return Collection({std::move(numbers)});
}

}  // namespace arbiter::engine
