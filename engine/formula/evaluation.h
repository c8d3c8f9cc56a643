// The implementation of evaluate.h: one run of one formula. After the first fault it continues with
// zeros, and the result is dropped. evaluate.cc has scalars and entities, and the other files are
// named for what they have.

#ifndef ARBITER_ENGINE_FORMULA_EVALUATION_H_
#define ARBITER_ENGINE_FORMULA_EVALUATION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "common/names.h"
#include "engine/formula/evaluate.h"

namespace arbiter::engine {

class Evaluation {
 public:
  using Node = Formula::Node;
  using Op = Formula::Op;

  // `world` may be null for a formula that names no entity.
  Evaluation(const Formula& formula, const Frame& frame, const Catalog& catalog,
             const WorldView* world)
      : formula_(formula), frame_(frame), catalog_(catalog), world_(world), it_(frame.it) {}

  template <typename T>
  OrRefusal<T> Result(T value) {
    if (fault_) return *std::move(fault_);
    return value;
  }

  const Node& root() const { return formula_.nodes.back(); }
  double Finite(const Node& node);
  bool Boolean(const Node& node);
  Value Any(const Node& node);

  // evaluate_trace.cc. Starts recording the inputs that the formula reads.
  void NoteInputs() { inputs_.emplace(); }
  // The formula, its result and those inputs.
  std::string Explain(const Value& result) const;

 private:
  void Note(const Node& node, const Value& value);
  std::string LabelOf(const Node& node) const;
  std::string Show(const Value& value) const;

  // evaluate_frame.cc: writes, active effects and rolls.
  double OfWrite(const Node& node) const;
  double OfEffect(const Node& node) const;
  double Roll(const Node& node);

  bool ComputeBoolean(const Node& node);
  double Number(const Node& node);
  double Compute(const Node& node);
  double Combine(const Node& node);
  bool Compare(const Node& node);
  bool Exists(const Node& node);
  bool Sides(const Node& node);
  EntityId Entity(const Node& node);
  std::pair<EntityId, std::string_view> Identify(const Node& node);
  double Attribute(const Node& node);
  double Ask(const Node& node);
  double CallerValueIn(absl::Span<const CallerValue> values, const Node& node);
  std::string Text(const Node& node);
  SharedSpec SpecOf(const Node& node);
  const Hit* TheHit();

  // evaluate_lists.cc.
  EntityList Entities(const Node& node);
  EntityList ComputeEntities(const Node& node);
  EntityList Present(const Node& node);
  EntityList Sorted(const Node& node);
  EntityList Joined(const Node& node);
  double Sum(const Node& node);
  // The value of `node` with `entity` as `it`. Nothing if that fails.
  std::optional<Value> For(EntityId entity, const Node& node);
  bool Spend(int64_t work);

  // evaluate_space.cc.
  struct Origin {
    Position position;
    EntityId entity = EntityId::kNone;
  };
  Position Point(const Node& node);
  Position ComputePoint(const Node& node);
  Position PositionOf(EntityId entity);
  double Angle(const Node& node);
  Origin OriginOf(const Node& search);
  Position DirectionOf(const Node& search, size_t operand, const Origin& origin);
  EntityList Search(const Node& node);
  EntityList Nearest(const Node& node);
  // `inside` is called with the offset from the origin of each entity within `reach`.
  EntityList Around(const Origin& origin, double reach,
                    absl::FunctionRef<bool(const Position&)> inside);

  // For the Ops of any type, other than `if`. Null after a fault.
  const Value* Lookup(const Node& node);
  template <typename T>
  T Stored(const Node& node) {
    const Value* value = Lookup(node);
    if (const T* held = std::get_if<T>(value)) return *held;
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
  EntityId it_;
  MaybeRefusal fault_;
  std::optional<std::vector<std::string>> inputs_;
  EntityId last_entity_ = EntityId::kNone;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_EVALUATION_H_
