// A world's state as formulas see it.

#ifndef ARBITER_ENGINE_STATE_STATE_VIEW_H_
#define ARBITER_ENGINE_STATE_STATE_VIEW_H_

#include "engine/formula/evaluate.h"
#include "engine/state/budget.h"
#include "engine/state/world_state.h"

namespace arbiter::engine {

class StateView final : public WorldView {
 public:
  // Searches of space are charged to `budget`.
  StateView(const WorldState& state, Budget& budget) : state_(state), budget_(budget) {}

  Presence PresenceOf(EntityId entity) const override;
  EntityId IdOf(std::string_view name) const override;
  std::string_view NameOf(EntityId entity) const override;
  std::optional<double> Current(EntityId entity, AttributeId attribute) const override;
  std::optional<double> Base(EntityId entity, AttributeId attribute) const override;
  uint32_t TagCount(EntityId entity, TagId tag) const override;
  double Stacks(EntityId entity, EffectId effect) const override;
  Time Remaining(EntityId entity, EffectId effect) const override;
  bool Granted(EntityId entity, AbilityId ability) const override;
  uint32_t Running(EntityId entity, AbilityId ability) const override;
  std::optional<Position> PositionOf(EntityId entity) const override;
  EntityList Within(EntityId entity, double radius) const override;

 private:
  const Entity& At(EntityId entity) const { return *state_.Find(entity); }

  const WorldState& state_;
  Budget& budget_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STATE_STATE_VIEW_H_
