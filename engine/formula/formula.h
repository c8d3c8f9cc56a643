// A checked formula, ready to run. The pipeline is parse.h, compile.h, evaluate.h.

#ifndef ARBITER_ENGINE_FORMULA_FORMULA_H_
#define ARBITER_ENGINE_FORMULA_FORMULA_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/values/aspects.h"

namespace arbiter::engine {

enum class Type : uint8_t { kNumber, kBoolean, kEntity, kEntities };

struct Formula {
  enum class Op : uint8_t {
    // Of any type.
    kVariable,
    kSnapshot,
    kIf,
    // Numbers from the frame.
    kNumber,
    kLevel,
    kStacks,
    kAmount,
    kCallerValue,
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
    // Numbers from entities.
    kCurrent,
    kBase,
    kTagCount,
    kEffectStacks,
    kRemaining,
    kRunning,
    kDistance,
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
    kHas,
    kGranted,
    // Entities.
    kSelf,
    kSource,
    kTarget,
    kEventSource,
    kEventTarget,
    kNamed,
    // Lists.
    kTargets,
    kWithin,
  };

  struct Node {
    Op op = Op::kNumber;
    Type type = Type::kNumber;
    std::array<uint16_t, 3> operands{};  // Indices into `nodes`.
    uint32_t id = 0;                     // A content ID, a slot, or a boolean.
    uint32_t name = 0;                   // An index into `names`.
    double number = 0;
  };

  // Operands come before what uses them, so the root is last.
  std::vector<Node> nodes{Node{}};
  std::vector<std::string> names;
  // What it reads live, that is, outside any `snapshot`.
  Reads reads;
  // Set if it is a finite number that depends on nothing.
  std::optional<double> constant;

  Type type() const { return nodes.back().type; }

  static Formula Constant(double number) {
    return {.nodes = {{.number = number}}, .constant = number};
  }
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_FORMULA_H_
