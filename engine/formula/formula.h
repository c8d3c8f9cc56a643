// A checked formula, ready to run. The pipeline is parse.h, compile.h, evaluate.h.

#ifndef ARBITER_ENGINE_FORMULA_FORMULA_H_
#define ARBITER_ENGINE_FORMULA_FORMULA_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/values/aspects.h"

namespace arbiter::engine {

enum class Type : uint8_t { kNumber, kBoolean, kEntity, kEntities, kPoint, kText, kSpec };

struct Formula {
  enum class Op : uint8_t {
    // Of any type.
    kVariable,
    kSnapshot,
    kIf,
    kProperty,
    // Numbers from the frame.
    kNumber,
    kLevel,
    kStacks,
    kAmount,
    kPrevious,
    kWaited,
    kNow,
    kCallerValue,
    kEventValue,
    kFraction,
    kAsked,
    kAtStage,
    kLanded,
    kRandom,
    kRoll,
    // Numbers from an active effect: the frame's own, or its `each`.
    kOwnVariable,
    kOwnRemaining,
    kOwnHandle,
    kEachRemaining,
    kEachDuration,
    kEachRate,
    kEachStacks,
    kEachLevel,
    kEachHandle,
    // Numbers from numbers.
    kNegate,
    kAbs,
    kFloor,
    kCeil,
    kRound,
    kSqrt,
    kCurve,
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kRemainder,
    kMin,
    kMax,
    kPow,
    // Numbers from attributes.
    kCurrent,
    kBase,
    kBonus,
    kAtChannel,
    // Questions to an entity. The answer to the first six is true or false.
    kHas,
    kHasExact,
    kGranted,
    kHolding,
    kIs,
    kOffline,
    kTagCount,
    kEffectStacks,
    kStacksTagged,
    kRemaining,
    kRunning,
    kCooldown,
    kCharges,
    kVariableSum,
    kTeam,
    kItems,
    kItemsTagged,
    kEquipped,
    kRoomFor,
    kSlots,
    kFreeSlots,
    kWeight,
    kItemVariable,
    // Numbers from points and lists.
    kDistance,
    kAngle,
    kCoordinate,
    kSize,
    kSum,
    // Booleans.
    kBoolean,
    kNot,
    kAnd,
    kOr,
    kEqual,
    kNotEqual,
    kLess,
    kAtMost,
    kGreater,
    kAtLeast,
    kExists,
    kIsAlly,
    kIsEnemy,
    kEventIs,
    kWriteHas,
    kContains,
    // Entities.
    kSelf,
    kSource,
    kTarget,
    kEventSource,
    kEventTarget,
    kInstigator,
    kCauser,
    kSourceObject,
    kIt,
    kNamed,
    kOwner,
    kAvatar,
    kFirst,
    // Lists. One with no operand is empty.
    kTargets,
    kHits,
    kList,
    kListed,  // An entity in `list()`, which is left out if it is not there.
    kEveryone,
    kFilter,
    kSort,
    kTake,
    kJoin,
    kWithout,
    kWithin,
    kCone,
    kBox,
    kRay,
    kNearest,
    // Points. The first is an entity that stands where a point is wanted.
    kAtEntity,
    kPosition,
    kFacing,
    kPoint,
    kDirection,
    kHitLocation,
    kHitNormal,
    // Text, and specs.
    kText,
    kId,
    kHitPart,
    kReason,
    kSpec,
  };

  struct Node {
    Op op = Op::kNumber;
    Type type = Type::kNumber;
    uint8_t arity = 0;
    std::array<uint16_t, 4> operands{};  // Indices into `nodes`.
    uint32_t id = 0;                     // A content ID, a slot, an axis, or a boolean.
    uint32_t name = 0;                   // An index into `names`.
    double number = 0;
  };

  // Operands come before what uses them, so the root is last.
  std::vector<Node> nodes{Node{}};
  std::vector<std::string> names;
  // What the formula reads live, that is, outside any `snapshot`.
  Reads reads;
  // Whether the formula searches for entities. If so, its result can change without a change to any
  // entity that it has read.
  bool searches = false;
  // Set if the formula is a finite number that depends on nothing.
  std::optional<double> constant;
  // For traces. Empty unless the formula is in a pack and is not a constant.
  std::string text;
  std::string place;

  Type type() const { return nodes.back().type; }

  bool Uses(std::initializer_list<Op> ops) const {
    return std::ranges::any_of(
        nodes, [&](const Node& node) { return std::ranges::find(ops, node.op) != ops.end(); });
  }

  bool rolls() const { return Uses({Op::kRandom, Op::kRoll}); }

  static Formula Constant(double number) {
    return {.nodes = {{.number = number}}, .constant = number};
  }
  static Formula Entity(std::string_view id) {
    return {.nodes = {{.op = Op::kNamed, .type = Type::kEntity}}, .names = {std::string(id)}};
  }
};

// A formula that is usually left out. It is far smaller than an optional.
using MaybeFormula = std::shared_ptr<const Formula>;

// The ID of the entity that stands for the game as a whole.
inline constexpr std::string_view kGame = "game";

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_FORMULA_H_
