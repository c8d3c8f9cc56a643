#include "engine/formula/evaluate.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/text/names.h"

namespace arbiter::engine {
namespace {

using Node = Formula::Node;
using Op = Formula::Op;

// One run of one formula. After the first fault it goes on with zeros, and the result is dropped.
class Evaluation {
 public:
  // `world` may be null for a formula that names no entity.
  Evaluation(const Formula& formula, const Frame& frame, const Catalog& catalog,
             const WorldView* world)
      : formula_(formula), frame_(frame), catalog_(catalog), world_(world) {}

  template <typename T>
  OrRefusal<T> Result(T value) {
    if (fault_) return *std::move(fault_);
    return value;
  }

  const Node& root() const { return formula_.nodes.back(); }

  double Finite(const Node& node) {
    const double number = Number(node);
    if (std::isinf(number)) Fail(Reason::kNotFinite, "the result is infinite");
    return number + 0.0;  // Turns -0 into 0.
  }

  Value Any(const Node& node) {
    switch (node.type) {
      case Type::kNumber:
        return Finite(node);
      case Type::kBoolean:
        return Boolean(node);
      case Type::kEntity:
        return Entity(node);
      case Type::kEntities:
        break;
    }
    return Entities(node);
  }

  bool Boolean(const Node& node) {
    switch (node.op) {
      case Op::kBoolean:
        return node.id != 0;
      case Op::kIf:
        return Boolean(Chosen(node));
      case Op::kNot:
        return !Boolean(At(node, 0));
      case Op::kAnd:
        return Boolean(At(node, 0)) && Boolean(At(node, 1));
      case Op::kOr:
        return Boolean(At(node, 0)) || Boolean(At(node, 1));
      case Op::kEqual:
      case Op::kNotEqual:
        return Same(At(node, 0), At(node, 1)) == (node.op == Op::kEqual);
      case Op::kHas:
      case Op::kGranted:
        return Ask(node) != 0;
      case Op::kVariable:
      case Op::kSnapshot:
        return Stored<bool>(node);
      default:
        return Compare(node);
    }
  }

  EntityList Entities(const Node& node) {
    if (node.type == Type::kEntity) return {Entity(node)};
    switch (node.op) {
      case Op::kIf:
        return Entities(Chosen(node));
      case Op::kTargets:
        return {frame_.targets.begin(), frame_.targets.end()};
      case Op::kWithin: {
        const EntityId centre = Entity(At(node, 0));
        const double radius = Number(At(node, 1));
        PositionOf(centre);
        return fault_ ? EntityList{} : world_->Within(centre, radius);
      }
      default:
        return Stored<EntityList>(node);
    }
  }

 private:
  double Number(const Node& node) {
    const double number = Compute(node);
    // Comparisons, min and max would hide a NaN, so it is a fault wherever it arises.
    if (!std::isnan(number)) return number;
    Fail(Reason::kNotFinite, "the result is not a number");
    return 0;
  }

  double Compute(const Node& node) {
    switch (node.op) {
      case Op::kNumber:
        return node.number;
      case Op::kLevel:
        return frame_.level;
      case Op::kStacks:
        return frame_.stacks;
      case Op::kAmount:
        return frame_.amount;
      case Op::kCallerValue:
        return CallerValueNamed(formula_.names[node.name]);
      case Op::kVariable:
      case Op::kSnapshot:
        return Stored<double>(node);
      case Op::kIf:
        return Number(Chosen(node));
      case Op::kNegate:
        return -Number(At(node, 0));
      case Op::kAbs:
        return std::abs(Number(At(node, 0)));
      case Op::kFloor:
        return std::floor(Number(At(node, 0)));
      case Op::kCeil:
        return std::ceil(Number(At(node, 0)));
      case Op::kRound:
        return std::round(Number(At(node, 0)));
      case Op::kSqrt:
        return std::sqrt(Number(At(node, 0)));
      case Op::kCurve:
        return catalog_.curve_values[CurveId{node.id}].At(Number(At(node, 0)));
      case Op::kCurrent:
      case Op::kBase:
        return Attribute(node);
      case Op::kTagCount:
      case Op::kEffectStacks:
      case Op::kRemaining:
      case Op::kRunning:
        return Ask(node);
      case Op::kDistance: {
        const Position from = PositionOf(Entity(At(node, 0)));
        return Distance(from, PositionOf(Entity(At(node, 1))));
      }
      default:
        return Combine(node);
    }
  }

  double Combine(const Node& node) {
    const double a = Number(At(node, 0));
    const double b = Number(At(node, 1));
    switch (node.op) {
      case Op::kAdd:
        return a + b;
      case Op::kSubtract:
        return a - b;
      case Op::kMultiply:
        return a * b;
      case Op::kDivide:
        return a / b;
      case Op::kRemainder:
        return std::fmod(a, b);
      case Op::kMin:
        return std::min(a, b);
      case Op::kMax:
        return std::max(a, b);
      default:
        return std::pow(a, b);
    }
  }

  bool Compare(const Node& node) {
    const double a = Number(At(node, 0));
    const double b = Number(At(node, 1));
    switch (node.op) {
      case Op::kLess:
        return a < b;
      case Op::kAtMost:
        return a <= b;
      case Op::kGreater:
        return a > b;
      default:
        return a >= b;
    }
  }

  bool Same(const Node& a, const Node& b) {
    const auto value = [this](const Node& node) {
      return node.type == Type::kNumber ? Value(Number(node)) : Any(node);
    };
    const Value first = value(a);
    return first == value(b);
  }

  // Sources keep their last values when they leave the world. Any other entity must be there.
  EntityId Entity(const Node& node) {
    if (node.op == Op::kIf) return Entity(Chosen(node));
    const auto [entity, role] = Identify(node);
    const WorldView::Presence presence = world_->PresenceOf(entity);
    const bool is_source = entity == frame_.source || entity == frame_.event_source;
    if (presence == WorldView::Presence::kUnknown ||
        (presence == WorldView::Presence::kDeparted && !is_source)) {
      Fail(Reason::kMissingEntity, absl::StrCat(Quoted(role), " is not in the world"));
    }
    return entity;
  }

  std::pair<EntityId, std::string_view> Identify(const Node& node) {
    switch (node.op) {
      case Op::kSelf:
        return {frame_.self, "self"};
      case Op::kSource:
        return {frame_.source, "source"};
      case Op::kTarget:
        return {frame_.target, "target"};
      case Op::kEventSource:
        return {frame_.event_source, "event.source"};
      case Op::kEventTarget:
        return {frame_.event_target, "event.target"};
      case Op::kNamed:
        return {world_->IdOf(formula_.names[node.name]), formula_.names[node.name]};
      default:
        return {Stored<EntityId>(node), formula_.names[node.name]};
    }
  }

  double Attribute(const Node& node) {
    const EntityId entity = Entity(At(node, 0));
    if (fault_) return 0;
    const AttributeId attribute{node.id};
    const std::optional<double> value =
        node.op == Op::kBase ? world_->Base(entity, attribute) : world_->Current(entity, attribute);
    if (value) return *value;
    fault_ = LacksAttribute(world_->NameOf(entity), catalog_.attributes.Name(attribute));
    return 0;
  }

  double Ask(const Node& node) {
    const EntityId entity = Entity(At(node, 0));
    if (fault_) return 0;
    switch (node.op) {
      case Op::kEffectStacks:
        return world_->Stacks(entity, EffectId{node.id});
      case Op::kRemaining:
        return ToSeconds(world_->Remaining(entity, EffectId{node.id}));
      case Op::kGranted:
        return world_->Granted(entity, AbilityId{node.id}) ? 1 : 0;
      case Op::kRunning:
        return world_->Running(entity, AbilityId{node.id});
      default:
        return world_->TagCount(entity, TagId{node.id});
    }
  }

  Position PositionOf(EntityId entity) {
    if (fault_) return {};
    if (const std::optional<Position> position = world_->PositionOf(entity)) return *position;
    Fail(Reason::kMissingPosition,
         absl::StrCat(Quoted(world_->NameOf(entity)), " has no position"));
    return {};
  }

  double CallerValueNamed(const std::string& name) {
    const auto* found = std::ranges::find(frame_.values, name, &CallerValue::name);
    if (found != frame_.values.end()) return found->value;
    if (!fault_) fault_ = LacksValue(name);
    return 0;
  }

  template <typename T>
  T Stored(const Node& node) {
    const Value& value =
        node.op == Op::kSnapshot ? frame_.snapshots[node.id] : frame_.variables[node.id];
    if (const T* held = std::get_if<T>(&value)) return *held;
    Fail(Reason::kMissingValue, absl::StrCat(Quoted(formula_.names[node.name]), " has no value"));
    return {};
  }

  const Node& At(const Node& node, size_t operand) const {
    return formula_.nodes[node.operands[operand]];
  }
  const Node& Chosen(const Node& node) { return At(node, Boolean(At(node, 0)) ? 1 : 2); }

  void Fail(Reason reason, std::string message) {
    if (!fault_) fault_ = Refusal{.reason = reason, .message = std::move(message)};
  }

  const Formula& formula_;
  const Frame& frame_;
  const Catalog& catalog_;
  const WorldView* world_;
  MaybeRefusal fault_;
};

}  // namespace

OrRefusal<double> Evaluator::Number(const Formula& formula, const Frame& frame) const {
  if (formula.constant) return *formula.constant;
  Evaluation evaluation(formula, frame, catalog_, &world_);
  return evaluation.Result(evaluation.Finite(evaluation.root()));
}

OrRefusal<bool> Evaluator::Boolean(const Formula& formula, const Frame& frame) const {
  Evaluation evaluation(formula, frame, catalog_, &world_);
  return evaluation.Result(evaluation.Boolean(evaluation.root()));
}

OrRefusal<EntityList> Evaluator::Entities(const Formula& formula, const Frame& frame) const {
  Evaluation evaluation(formula, frame, catalog_, &world_);
  return evaluation.Result(evaluation.Entities(evaluation.root()));
}

OrRefusal<Value> Evaluator::Any(const Formula& formula, const Frame& frame) const {
  Evaluation evaluation(formula, frame, catalog_, &world_);
  return evaluation.Result(evaluation.Any(evaluation.root()));
}

std::optional<double> EvaluateConstant(const Formula& formula, const Catalog& catalog) {
  const Frame frame;
  Evaluation evaluation(formula, frame, catalog, nullptr);
  const OrRefusal<double> number = evaluation.Result(evaluation.Finite(evaluation.root()));
  if (!number.ok()) return std::nullopt;
  return *number;
}

Refusal LacksAttribute(std::string_view entity, std::string_view attribute) {
  return {.reason = Reason::kMissingAttribute,
          .message = absl::StrCat(Quoted(entity), " has no attribute ", attribute)};
}

Refusal LacksValue(std::string_view name) {
  return {.reason = Reason::kMissingValue,
          .message = absl::StrCat("the caller did not set the value ", Quoted(name))};
}

}  // namespace arbiter::engine
