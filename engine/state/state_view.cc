#include "engine/state/state_view.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

namespace arbiter::engine {

WorldView::Presence StateView::PresenceOf(EntityId entity) const {
  const Entity* found = state_.Find(entity);
  if (found == nullptr) return Presence::kUnknown;
  return found->departed() ? Presence::kDeparted : Presence::kPresent;
}

EntityId StateView::IdOf(std::string_view name) const {
  const Entity* found = state_.FindPresent(name);
  return found == nullptr ? EntityId::kNone : found->id();
}

std::string_view StateView::NameOf(EntityId entity) const { return At(entity).name(); }

std::optional<double> StateView::Current(EntityId entity, AttributeId attribute) const {
  const AttributeValue* value = At(entity).attributes().Find(attribute);
  return value == nullptr ? std::nullopt : std::optional(value->current);
}

std::optional<double> StateView::Base(EntityId entity, AttributeId attribute) const {
  const AttributeValue* value = At(entity).attributes().Find(attribute);
  if (value == nullptr) return std::nullopt;
  // While bounds are moving, a base may not have been cut yet.
  return state_.pack().attributes[attribute].bounds_hold_base ? value->Bounded(value->base)
                                                              : value->base;
}

uint32_t StateView::TagCount(EntityId entity, TagId tag) const {
  const auto* count = At(entity).tags().Find(tag);
  return count == nullptr ? 0 : count->total;
}

double StateView::Stacks(EntityId entity, EffectId effect) const {
  double stacks = 0;
  for (const ActiveEffect& active : At(entity).effects()) {
    if (active.effect == effect) stacks += active.stacks;
  }
  return stacks;
}

Time StateView::Remaining(EntityId entity, EffectId effect) const {
  const Entity& holder = At(entity);
  const Time now = holder.placement().departed_at.value_or(state_.now());
  Time longest{};
  for (const ActiveEffect& active : holder.effects()) {
    if (active.effect == effect && active.expiry)
      longest = std::max(longest, active.expiry->due - now);
  }
  return longest;
}

bool StateView::Granted(EntityId entity, AbilityId ability) const {
  return At(entity).Granted(ability);
}

uint32_t StateView::Running(EntityId entity, AbilityId ability) const {
  return static_cast<uint32_t>(std::ranges::count(At(entity).runs(), ability, &Run::ability));
}

std::optional<Position> StateView::PositionOf(EntityId entity) const {
  return At(entity).placement().position;
}

EntityList StateView::Within(EntityId entity, double radius) const {
  if (radius < 0) return {};
  const Position centre = *PositionOf(entity);
  // The slab is a little wide, so that rounding in its edges cannot decide who is inside.
  const double reach = radius + (radius + std::abs(centre.x)) * 1e-12;
  std::vector<std::tuple<double, std::string_view, EntityId>> found;
  int64_t visited = 0;
  state_.ForEachInSlab(centre.x - reach, centre.x + reach, [&](const Entity& other) {
    ++visited;
    const double distance = Distance(centre, *other.placement().position);
    if (distance <= radius && other.id() != entity)
      found.emplace_back(distance, other.name(), other.id());
  });
  budget_.Spend((visited + std::ssize(found)) / 16);
  std::ranges::sort(found);
  EntityList ids;
  ids.reserve(found.size());
  for (const auto& [distance, name, id] : found) ids.push_back(id);
  return ids;
}

}  // namespace arbiter::engine
