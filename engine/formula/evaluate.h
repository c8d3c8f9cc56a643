// Runs a compiled formula against a world.

#ifndef ARBITER_ENGINE_FORMULA_EVALUATE_H_
#define ARBITER_ENGINE_FORMULA_EVALUATE_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/types/span.h"
#include "engine/formula/catalog.h"
#include "engine/formula/formula.h"
#include "engine/values/ids.h"
#include "engine/values/refusal.h"
#include "engine/values/value.h"

namespace arbiter::engine {

// What formulas can learn of a world. Except for the first two, each takes an entity that is known.
class WorldView {
 public:
  enum class Presence : uint8_t { kUnknown, kDeparted, kPresent };

  virtual ~WorldView() = default;

  virtual Presence PresenceOf(EntityId entity) const = 0;
  virtual EntityId IdOf(std::string_view name) const = 0;

  virtual std::string_view NameOf(EntityId entity) const = 0;
  virtual std::optional<double> Current(EntityId entity, AttributeId attribute) const = 0;
  virtual std::optional<double> Base(EntityId entity, AttributeId attribute) const = 0;
  virtual uint32_t TagCount(EntityId entity, TagId tag) const = 0;
  virtual double Stacks(EntityId entity, EffectId effect) const = 0;
  virtual Time Remaining(EntityId entity, EffectId effect) const = 0;
  virtual bool Granted(EntityId entity, AbilityId ability) const = 0;
  virtual uint32_t Running(EntityId entity, AbilityId ability) const = 0;
  virtual std::optional<Position> PositionOf(EntityId entity) const = 0;
  // The others at or inside `radius` of an entity that has a position: nearest first, ties by name.
  virtual EntityList Within(EntityId entity, double radius) const = 0;
};

// The values of the names in a formula's scope. It owns none of them.
struct Frame {
  EntityId self = EntityId::kNone;
  EntityId source = EntityId::kNone;
  EntityId target = EntityId::kNone;
  absl::Span<const EntityId> targets;
  EntityId event_source = EntityId::kNone;
  EntityId event_target = EntityId::kNone;
  double level = 1;
  double stacks = 1;
  double amount = 0;
  absl::Span<const CallerValue> values;
  absl::Span<const Value> snapshots;
  absl::Span<Value> variables;
};

class Evaluator {
 public:
  Evaluator(const Catalog& catalog, const WorldView& world) : catalog_(catalog), world_(world) {}

  // A number is always finite. Infinity may occur along the way, as in `min(1 / 0, 5)`.
  OrRefusal<double> Number(const Formula& formula, const Frame& frame) const;
  OrRefusal<bool> Boolean(const Formula& formula, const Frame& frame) const;
  // Takes a formula for an entity or a list.
  OrRefusal<EntityList> Entities(const Formula& formula, const Frame& frame) const;
  OrRefusal<Value> Any(const Formula& formula, const Frame& frame) const;

 private:
  const Catalog& catalog_;
  const WorldView& world_;
};

// The value of a numeric formula that reads nothing, if it is finite.
std::optional<double> EvaluateConstant(const Formula& formula, const Catalog& catalog);

Refusal LacksAttribute(std::string_view entity, std::string_view attribute);
Refusal LacksValue(std::string_view name);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_EVALUATE_H_
