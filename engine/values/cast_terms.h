// How one cast differs from its ability's definition. The terms are fixed as the cast starts.

#ifndef ARBITER_ENGINE_VALUES_CAST_TERMS_H_
#define ARBITER_ENGINE_VALUES_CAST_TERMS_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/values/ids.h"
#include "engine/values/time.h"

namespace arbiter::engine {

// The numbers of a cast that reactions can change.
enum class Quantity : uint8_t {
  kCost,  // Of the attribute that is named, or with no name, of each.
  kItemCost,
  kCooldown,
  kRange,
  kMaxTargets,
  kWaits,
  kLevel,
  kValue,  // The caller value that is named.
  kLet,    // The ability's own `let` that is named.
};

// The word for a quantity, in packs and in records.
std::string_view KeyOf(Quantity quantity);
std::optional<Quantity> QuantityOf(std::string_view key);
std::vector<std::string> QuantityKeys();

// A number becomes (number + add) * multiply, unless it is set.
struct Adjustment {
  Quantity quantity{};
  std::string name;
  double add = 0;
  double multiply = 1;
  std::optional<double> set;
};

struct CastTerms {
  AbilityId ability{};
  std::vector<TagId> tags;  // Every write that comes of the cast has these.
  bool free = false;
  bool without_grant = false;  // A free cast is too.
  bool repeat = false;         // Whether it starts an earlier cast again.
  std::vector<Adjustment> adjustments;

  // Makes one that does nothing, if there is none.
  Adjustment& AdjustmentOf(Quantity quantity, const std::string& name);
  void AddTags(const std::vector<TagId>& more);
};
using SharedTerms = std::shared_ptr<const CastTerms>;

// `number` under the terms, which may be null. Only a level, a value and a `let` can be below 0.
double Adjusted(const CastTerms* terms, Quantity quantity, double number,
                std::string_view name = "");
std::optional<Time> AdjustedTime(const CastTerms* terms, Quantity quantity,
                                 std::optional<Time> time);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_CAST_TERMS_H_
