// The names that the formula language defines, as tables.

#ifndef ARBITER_ENGINE_FORMULA_BUILTINS_H_
#define ARBITER_ENGINE_FORMULA_BUILTINS_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/formula/formula.h"
#include "engine/formula/scope.h"

namespace arbiter::engine::builtins {

using Op = Formula::Op;

struct Input {
  Setting setting;
  std::string_view name;
  Op op;
  Type type;
};

// A name that ends in a dot is followed by the name of a caller value.
inline constexpr auto kInputs = std::to_array<Input>({
    {Setting::kAttribute, "self", Op::kSelf, Type::kEntity},
    {Setting::kAttributeHook, "self", Op::kSelf, Type::kEntity},
    {Setting::kAttributeHook, "source", Op::kSource, Type::kEntity},
    {Setting::kAttributeHook, "amount", Op::kAmount, Type::kNumber},
    {Setting::kEffect, "source", Op::kSource, Type::kEntity},
    {Setting::kEffect, "target", Op::kTarget, Type::kEntity},
    {Setting::kEffect, "level", Op::kLevel, Type::kNumber},
    {Setting::kEffect, "stacks", Op::kStacks, Type::kNumber},
    {Setting::kEffect, "values.", Op::kCallerValue, Type::kNumber},
    {Setting::kAbility, "self", Op::kSelf, Type::kEntity},
    {Setting::kAbility, "target", Op::kTarget, Type::kEntity},
    {Setting::kAbility, "targets", Op::kTargets, Type::kEntities},
    {Setting::kAbility, "level", Op::kLevel, Type::kNumber},
    {Setting::kAbility, "event.source", Op::kEventSource, Type::kEntity},
    {Setting::kAbility, "event.target", Op::kEventTarget, Type::kEntity},
    {Setting::kAbility, "event.amount", Op::kAmount, Type::kNumber},
    {Setting::kAbility, "event.values.", Op::kCallerValue, Type::kNumber},
});

// An operator or function with fixed types.
struct Signature {
  std::string_view name;
  Op op;
  Type result;
  size_t arity;
  std::array<Type, 2> operands;
};

inline constexpr std::array kNumbers = {Type::kNumber, Type::kNumber};
inline constexpr std::array kBooleans = {Type::kBoolean, Type::kBoolean};

inline constexpr auto kOperators = std::to_array<Signature>({
    {"-", Op::kNegate, Type::kNumber, 1, kNumbers},
    {"+", Op::kAdd, Type::kNumber, 2, kNumbers},
    {"-", Op::kSubtract, Type::kNumber, 2, kNumbers},
    {"*", Op::kMultiply, Type::kNumber, 2, kNumbers},
    {"/", Op::kDivide, Type::kNumber, 2, kNumbers},
    {"%", Op::kRemainder, Type::kNumber, 2, kNumbers},
    {"<", Op::kLess, Type::kBoolean, 2, kNumbers},
    {"<=", Op::kAtMost, Type::kBoolean, 2, kNumbers},
    {">", Op::kGreater, Type::kBoolean, 2, kNumbers},
    {">=", Op::kAtLeast, Type::kBoolean, 2, kNumbers},
    {"not", Op::kNot, Type::kBoolean, 1, kBooleans},
    {"and", Op::kAnd, Type::kBoolean, 2, kBooleans},
    {"or", Op::kOr, Type::kBoolean, 2, kBooleans},
});

inline constexpr auto kFunctions = std::to_array<Signature>({
    {"abs", Op::kAbs, Type::kNumber, 1, kNumbers},
    {"floor", Op::kFloor, Type::kNumber, 1, kNumbers},
    {"ceil", Op::kCeil, Type::kNumber, 1, kNumbers},
    {"round", Op::kRound, Type::kNumber, 1, kNumbers},
    {"sqrt", Op::kSqrt, Type::kNumber, 1, kNumbers},
    {"pow", Op::kPow, Type::kNumber, 2, kNumbers},
    {"distance", Op::kDistance, Type::kNumber, 2, {Type::kEntity, Type::kEntity}},
    {"within", Op::kWithin, Type::kEntities, 2, {Type::kEntity, Type::kNumber}},
});

// A question to an entity about one piece of content.
struct Method {
  enum class Content : uint8_t { kTag, kEffect, kAbility };

  std::string_view name;
  Op op;
  Type result;
  Content argument;
};

inline constexpr auto kMethods = std::to_array<Method>({
    {"has", Op::kHas, Type::kBoolean, Method::Content::kTag},
    {"count", Op::kTagCount, Type::kNumber, Method::Content::kTag},
    {"stacks", Op::kEffectStacks, Type::kNumber, Method::Content::kEffect},
    {"remaining", Op::kRemaining, Type::kNumber, Method::Content::kEffect},
    {"granted", Op::kGranted, Type::kBoolean, Method::Content::kAbility},
    {"running", Op::kRunning, Type::kNumber, Method::Content::kAbility},
});

}  // namespace arbiter::engine::builtins

#endif  // ARBITER_ENGINE_FORMULA_BUILTINS_H_
