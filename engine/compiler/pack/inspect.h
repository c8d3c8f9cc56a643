// What tools can ask of a compiled pack, whose layout is the engine's own.

#ifndef ARBITER_ENGINE_COMPILER_PACK_INSPECT_H_
#define ARBITER_ENGINE_COMPILER_PACK_INSPECT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "common/micros.h"

namespace arbiter::engine {

struct Pack;

// The number of definitions of each main kind in the pack, such as {"effects", 12}.
std::vector<std::pair<std::string_view, size_t>> CountDefinitions(const Pack& pack);

bool HasArchetype(const Pack& pack, std::string_view name);
// The first attribute set that has the attribute.
std::optional<std::string> AttributeSetOf(const Pack& pack, std::string_view attribute);
// Tags ignore case. This gives the pack's own spelling, or `tag` if it has no such tag.
std::string SpellingOfTag(const Pack& pack, std::string_view tag);

// The type of result that a formula must have.
struct Wanted {
  enum class Kind : uint8_t { kAnything, kNumber, kSeconds, kEntity, kProperty };

  Kind kind = Kind::kAnything;
  std::string_view property;  // For kProperty. If the pack has no such property, anything will do.
};

struct CheckedQuery {
  std::vector<std::pair<size_t, std::string>> errors;  // Each has its offset in the formula.
  std::optional<double> constant;
  // The formula to send to a world, rewritten so that an entity used as a point gives a point.
  std::string text;
};

// Checks a formula in which entities go by name, as in a scenario.
CheckedQuery CheckQuery(const Pack& pack, std::string_view formula, const Wanted& wanted);

// Rounds a duration as the rules do. A duration that they would refuse gives INVALID_ARGUMENT.
absl::StatusOr<Micros> LengthOfTime(double seconds);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_INSPECT_H_
