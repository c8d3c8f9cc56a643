#include "engine/compiler/pack/check_attributes.h"

#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"

namespace arbiter::engine {
namespace {

// A derived attribute depends on what its formula reads. Any attribute depends on its bounds.
std::vector<AttributeId> InputsOf(const Attribute& attribute) {
  std::vector<AttributeId> inputs;
  for (const Formula* formula :
       {attribute.derived ? &attribute.base : nullptr, attribute.min ? &*attribute.min : nullptr,
        attribute.max ? &*attribute.max : nullptr}) {
    if (formula != nullptr) absl::c_copy(AttributesIn(*formula), std::back_inserter(inputs));
  }
  return inputs;
}

}  // namespace

std::vector<AttributeId> AttributesIn(const Formula& formula) {
  std::vector<AttributeId> attributes;
  for (const Formula::Node& node : formula.nodes) {
    if (node.op >= Formula::Op::kCurrent && node.op <= Formula::Op::kAtChannel)
      attributes.push_back(AttributeId{node.id});
  }
  return attributes;
}

// A depth-first search, on a stack of its own since a chain can be as long as the pack.
void CheckDerivations(const Pack& pack, const std::vector<Location>& places,
                      Diagnostics& diagnostics) {
  struct Visit {
    AttributeId attribute;
    std::vector<AttributeId> inputs;
  };
  absl::flat_hash_map<AttributeId, std::optional<size_t>> depths;  // None once off the path.
  std::vector<Visit> path;
  const auto enter = [&](AttributeId attribute) {
    const auto [entry, is_new] = depths.try_emplace(attribute, path.size());
    if (is_new) path.push_back({attribute, InputsOf(pack.attributes[attribute])});
    if (is_new || !entry->second || diagnostics.full()) return;
    const absl::Span<const Visit> circle = absl::MakeSpan(path).subspan(*entry->second);
    // A cycle made only of bounds converges, so it is allowed.
    if (absl::c_none_of(
            circle, [&](const Visit& visit) { return pack.attributes[visit.attribute].derived; }))
      return;
    std::string chain;
    for (const Visit& visit : circle.subspan(0, 16))
      absl::StrAppend(&chain, pack.Name(visit.attribute), " > ");
    diagnostics.Error(places[static_cast<size_t>(attribute)],
                      absl::StrCat(pack.Name(attribute), " is derived from itself: ", chain,
                                   pack.Name(attribute)));
  };
  for (uint32_t start = 0; start < pack.attributes.size(); ++start) {
    for (enter(AttributeId{start}); !path.empty();) {
      if (std::vector<AttributeId>& inputs = path.back().inputs; inputs.empty()) {
        depths[path.back().attribute].reset();
        path.pop_back();
      } else {
        const AttributeId input = inputs.back();
        inputs.pop_back();
        enter(input);
      }
    }
  }
}

}  // namespace arbiter::engine
