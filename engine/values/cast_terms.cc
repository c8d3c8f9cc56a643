#include "engine/values/cast_terms.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "absl/algorithm/container.h"
#include "engine/values/rounding.h"

namespace arbiter::engine {
namespace {

constexpr auto kQuantityKeys = std::to_array<std::string_view>(
    {"cost", "item_cost", "cooldown", "range", "max_targets", "waits", "level", "values", "let"});
static_assert(kQuantityKeys.size() == static_cast<size_t>(Quantity::kLet) + 1);

}  // namespace

std::string_view KeyOf(Quantity quantity) { return kQuantityKeys[static_cast<size_t>(quantity)]; }

std::optional<Quantity> QuantityOf(std::string_view key) {
  const auto* found = std::ranges::find(kQuantityKeys, key);
  if (found == kQuantityKeys.end()) return std::nullopt;
  return static_cast<Quantity>(found - kQuantityKeys.begin());
}

std::vector<std::string> QuantityKeys() { return {kQuantityKeys.begin(), kQuantityKeys.end()}; }

Adjustment& CastTerms::AdjustmentOf(Quantity quantity, const std::string& name) {
  const auto found = absl::c_find_if(adjustments, [&](const Adjustment& each) {
    return each.quantity == quantity && each.name == name;
  });
  return found != adjustments.end() ? *found : adjustments.emplace_back(quantity, name);
}

void CastTerms::AddTags(const std::vector<TagId>& more) {
  for (const TagId tag : more) {
    if (!absl::c_linear_search(tags, tag)) tags.push_back(tag);
  }
}

double Adjusted(const CastTerms* terms, Quantity quantity, double number, std::string_view name) {
  if (terms == nullptr) return number;
  std::optional<Adjustment> all;
  for (const Adjustment& each : terms->adjustments) {
    // What is said of every cost does not make one that the ability lacks.
    if (each.quantity != quantity || (each.name != name && (!each.name.empty() || number == 0)))
      continue;
    if (!all) all.emplace();
    all->add += each.add;
    all->multiply *= each.multiply;
    if (each.set && (!all->set || !each.name.empty())) all->set = each.set;
  }
  if (!all) return number;
  constexpr double kLargest = std::numeric_limits<double>::max();
  const double result = SnapToWhole(all->set.value_or((number + all->add) * all->multiply));
  return std::isnan(result)
             ? 0
             : std::clamp(result, quantity < Quantity::kLevel ? 0 : -kLargest, kLargest);
}

std::optional<Time> AdjustedTime(const CastTerms* terms, Quantity quantity,
                                 std::optional<Time> time) {
  if (terms == nullptr || !time) return time;
  const double seconds = Adjusted(terms, quantity, ToSeconds(*time));
  return seconds == ToSeconds(*time) ? time : FromSeconds(seconds).value_or(kLongestTime);
}

}  // namespace arbiter::engine
