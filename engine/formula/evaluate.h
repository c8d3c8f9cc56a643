// Runs a compiled formula against a world.

#ifndef ARBITER_ENGINE_FORMULA_EVALUATE_H_
#define ARBITER_ENGINE_FORMULA_EVALUATE_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "engine/formula/catalog.h"
#include "engine/formula/formula.h"
#include "engine/formula/world_view.h"
#include "engine/values/refusal.h"
#include "engine/values/trace.h"
#include "engine/values/value.h"

namespace arbiter::engine {

// A write to an attribute's base, in progress. The frame's event has its source, target and values.
struct WriteFacts {
  AttributeId attribute{};
  const Context* context = &kNoContext;
  double level = 1;
  double asked = 0;
  double amount = 0;
  absl::InlinedVector<TagId, 4> tags;
  absl::InlinedVector<std::pair<StageId, double>, 2> reached;  // With the amount at each.
  absl::InlinedVector<std::pair<AttributeId, double>, 2>
      landed;  // An attribute can be in it twice.
  bool must_afford = false;
};

inline const EventPayload kNoEvent;
inline const Aim kNoAim;

// The values of the names in a formula's scope. The frame owns none of them.
struct Frame {
  EntityId self = EntityId::kNone;
  EntityId source = EntityId::kNone;
  EntityId target = EntityId::kNone;
  EntityId it = EntityId::kNone;
  double level = 1;
  double stacks = 1;
  double amount = 0;
  double previous = 0;
  double waited = 0;
  const Aim* aim = &kNoAim;
  const EventPayload* event = &kNoEvent;
  const Context* context = &kNoContext;
  absl::Span<const CallerValue> values;
  absl::Span<const Value> snapshots;
  absl::Span<Value> variables;
  WriteFacts* write = nullptr;
  const SharedCast* cast = nullptr;  // For a reaction to a cast.
  // The active effect, on `target`, that these formulas belong to. Its variables are read live, so
  // steps see their own edits. `own` is used before it is applied and after it is removed.
  Handle effect = Handle::kNone;
  absl::Span<const double> own;
  bool landed = true;
  double last_remaining = 0;  // Used after the effect is removed.
  double fraction = 1;
  std::string_view reason;
  RowRef each;
  // If set, each entity that is read is appended to it.
  EntityList* log = nullptr;
  // Whether the formula is a condition, or is re-evaluated live. Such a formula does not see the
  // change that a moving bound makes to an attribute until the change is final.
  bool live = false;

  Frame Live() const {
    Frame frame = *this;
    frame.live = true;
    return frame;
  }
  Frame With(EntityId entity) const {
    Frame frame = *this;
    frame.it = entity;
    return frame;
  }
  Frame With(absl::Span<Value> slots) const {
    Frame frame = *this;
    frame.variables = slots;
    return frame;
  }
};

class Evaluator {
 public:
  Evaluator(const Catalog& catalog, const WorldView& world, Trace* trace = nullptr)
      : catalog_(catalog), world_(world), trace_(trace) {}

  // A number is always finite. Infinity may occur along the way, as in `min(1 / 0, 5)`.
  OrRefusal<double> Number(const Formula& formula, const Frame& frame) const;
  OrRefusal<bool> Boolean(const Formula& formula, const Frame& frame) const;
  OrRefusal<Value> Any(const Formula& formula, const Frame& frame) const;

 private:
  template <typename T, typename Compute>
  OrRefusal<T> Run(const Formula& formula, const Frame& frame, Compute compute) const;

  const Catalog& catalog_;
  const WorldView& world_;
  Trace* trace_;
};

// Computes several formulas in one frame, and keeps the first refusal.
//
//   Reader read(evaluator, frame);
//   const double level = read.Or(step.level, 1.0);
//   if (read.refusal()) ...
class Reader {
 public:
  Reader(const Evaluator& evaluator, const Frame& frame) : evaluator_(evaluator), frame_(frame) {}

  // `T` is the formula's type, or Value. Nothing if there is no formula, or it or an earlier one
  // failed.
  template <typename T>
  std::optional<T> Get(const Formula* formula) {
    if (formula == nullptr || refusal_) return std::nullopt;
    if constexpr (std::is_same_v<T, double>) {
      return Take(evaluator_.Number(*formula, frame_));
    } else if constexpr (std::is_same_v<T, Value>) {
      return Take(evaluator_.Any(*formula, frame_));
    } else {
      std::optional<Value> value = Take(evaluator_.Any(*formula, frame_));
      return value ? std::optional(std::get<T>(*std::move(value))) : std::nullopt;
    }
  }
  template <typename T>
  std::optional<T> Get(const MaybeFormula& formula) {
    return Get<T>(formula.get());
  }
  template <typename T>
  std::optional<T> Get(const std::optional<Formula>& formula) {
    return Get<T>(formula ? &*formula : nullptr);
  }

  template <typename T>
  T Or(const MaybeFormula& formula, T otherwise) {
    return formula == nullptr ? otherwise : Get<T>(formula).value_or(std::move(otherwise));
  }

  // The content that a key names: what `formula` gives, if there is one, or else `written`.
  template <typename Id>
  Id Which(const MaybeFormula& formula, Id written) {
    return formula == nullptr ? written : *Which(formula, std::optional(written));
  }
  template <typename Id>
  std::optional<Id> Which(const MaybeFormula& formula, std::optional<Id> written) {
    const std::optional<ContentRef> content = Get<ContentRef>(formula);
    return content ? Id{content->id} : written;
  }
  // `what` names the time in a refusal, as in "period".
  std::optional<Time> GetTime(const MaybeFormula& formula, std::string_view what, Time shortest);
  // Rounds down, to a count from 0 up to the largest that is stored.
  std::optional<uint32_t> GetCount(const MaybeFormula& formula);

  // `value`, unless a formula has failed.
  template <typename T>
  OrRefusal<T> Result(T value) const {
    if (refusal_) return *refusal_;
    return value;
  }

  void Refuse(Refusal refusal) {
    if (!refusal_) refusal_ = std::move(refusal);
  }
  const MaybeRefusal& refusal() const { return refusal_; }

 private:
  template <typename T>
  std::optional<T> Take(OrRefusal<T>&& result) {  // NOLINT(*-rvalue-reference-param-not-moved)
    if (result.ok()) return std::move(*result);
    refusal_ = result.refusal();
    return std::nullopt;
  }

  const Evaluator& evaluator_;
  const Frame& frame_;
  MaybeRefusal refusal_;
};

// The cast of the run that the frame is of. Its context must have terms.
Cast CastOf(const Frame& frame, const Catalog& catalog);

// The value of a numeric formula that reads nothing, if it is finite.
std::optional<double> EvaluateConstant(const Formula& formula, const Catalog& catalog);
// Like EvaluateConstant, for a formula of any type.
std::optional<Value> EvaluateAnyConstant(const Formula& formula, const Catalog& catalog);

Refusal LacksAttribute(std::string_view entity, std::string_view attribute);
Refusal LacksValue(std::string_view name);
Refusal NotInTheWorld(std::string_view entity);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_EVALUATE_H_
