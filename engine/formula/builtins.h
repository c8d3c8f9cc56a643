// The names that the formula language defines, as tables.

#ifndef ARBITER_ENGINE_FORMULA_BUILTINS_H_
#define ARBITER_ENGINE_FORMULA_BUILTINS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/formula/formula.h"
#include "engine/formula/scope.h"

namespace arbiter::engine::builtins {

using Op = Formula::Op;
using enum Type;

// A set of Settings.
template <typename... Settings>
constexpr uint32_t In(Settings... settings) {
  return ((1U << static_cast<uint32_t>(settings)) | ...);
}

inline constexpr uint32_t kInEffect =
    In(Setting::kEffect, Setting::kWriteReaction, Setting::kEventReaction);
inline constexpr uint32_t kInAbility = In(Setting::kAbility);
inline constexpr uint32_t kInWrite = In(Setting::kWriteHook);
inline constexpr uint32_t kWithWrite = kInWrite | In(Setting::kWriteReaction);
inline constexpr uint32_t kWithEvent = kInAbility | In(Setting::kEventReaction);
inline constexpr uint32_t kWithEach = 0;  // Scope::has_each decides.
inline constexpr uint32_t kWithContext = kInEffect | kInAbility | kInWrite;
inline constexpr uint32_t kWithSelf =
    kInAbility | kInWrite | In(Setting::kEntity, Setting::kChangeHook);

struct Input {
  uint32_t settings;
  std::string_view name;
  Op op;
  Type type;
};

// A name that ends in a dot is followed by the name of a caller value.
inline constexpr auto kInputs = std::to_array<Input>({
    {kWithSelf, "self", Op::kSelf, kEntity},
    {kInEffect | kInWrite, "source", Op::kSource, kEntity},
    {kInEffect | kInAbility, "target", Op::kTarget, kEntity},
    {kWithContext, "level", Op::kLevel, kNumber},
    {kInEffect, "stacks", Op::kStacks, kNumber},
    {kInEffect | kInAbility, "values.", Op::kCallerValue, kNumber},
    {kWithWrite | In(Setting::kChangeHook), "amount", Op::kAmount, kNumber},
    {In(Setting::kChangeHook), "previous", Op::kPrevious, kNumber},
    {kInAbility, "targets", Op::kTargets, kEntities},
    {kInAbility, "hits", Op::kHits, kEntities},
    {kInAbility, "waited", Op::kWaited, kNumber},
    {kWithEvent, "event.source", Op::kEventSource, kEntity},
    {kWithEvent, "event.target", Op::kEventTarget, kEntity},
    {kWithEvent, "event.amount", Op::kAmount, kNumber},
    {kWithEvent, "event.values.", Op::kEventValue, kNumber},
    {kWithWrite, "write.source", Op::kEventSource, kEntity},
    {kWithWrite, "write.target", Op::kEventTarget, kEntity},
    {kWithWrite, "write.asked", Op::kAsked, kNumber},
    {kWithWrite, "write.values.", Op::kEventValue, kNumber},
    {kInEffect, "remaining", Op::kOwnRemaining, kNumber},
    {kInEffect, "handle", Op::kOwnHandle, kNumber},
    {kInEffect, "fraction", Op::kFraction, kNumber},
    {kInEffect, "reason", Op::kReason, kText},
    {kWithEach, "each.remaining", Op::kEachRemaining, kNumber},
    {kWithEach, "each.duration", Op::kEachDuration, kNumber},
    {kWithEach, "each.rate", Op::kEachRate, kNumber},
    {kWithEach, "each.stacks", Op::kEachStacks, kNumber},
    {kWithEach, "each.level", Op::kEachLevel, kNumber},
    {kWithEach, "each.handle", Op::kEachHandle, kNumber},
    {kWithContext, "instigator", Op::kInstigator, kEntity},
    {kWithContext, "causer", Op::kCauser, kEntity},
    {kWithContext, "source_object", Op::kSourceObject, kEntity},
    {kWithContext, "hit.location", Op::kHitLocation, kPoint},
    {kWithContext, "hit.normal", Op::kHitNormal, kPoint},
    {kWithContext, "hit.part", Op::kHitPart, kText},
    {kWithSelf | kInEffect, kGame, Op::kNamed, kEntity},
    {kWithSelf | kInEffect | In(Setting::kQuery), "now", Op::kNow, kNumber},
});

// An operator or function with fixed types.
struct Signature {
  enum class Last : uint8_t {
    kPlain,
    kConditional,  // The last operand is not always evaluated.
    kForEach,      // The last operand is evaluated for each entity, as `it`.
  };

  std::string_view name;
  Op op;
  Type result;
  size_t arity;
  std::array<Type, 4> operands;
  Last last = Last::kPlain;
};

inline constexpr auto kOperators = std::to_array<Signature>({
    {"-", Op::kNegate, kNumber, 1, {kNumber}},
    {"+", Op::kAdd, kNumber, 2, {kNumber, kNumber}},
    {"-", Op::kSubtract, kNumber, 2, {kNumber, kNumber}},
    {"*", Op::kMultiply, kNumber, 2, {kNumber, kNumber}},
    {"/", Op::kDivide, kNumber, 2, {kNumber, kNumber}},
    {"%", Op::kRemainder, kNumber, 2, {kNumber, kNumber}},
    {"<", Op::kLess, kBoolean, 2, {kNumber, kNumber}},
    {"<=", Op::kAtMost, kBoolean, 2, {kNumber, kNumber}},
    {">", Op::kGreater, kBoolean, 2, {kNumber, kNumber}},
    {">=", Op::kAtLeast, kBoolean, 2, {kNumber, kNumber}},
    {"not", Op::kNot, kBoolean, 1, {kBoolean}},
    {"and", Op::kAnd, kBoolean, 2, {kBoolean, kBoolean}, Signature::Last::kConditional},
    {"or", Op::kOr, kBoolean, 2, {kBoolean, kBoolean}, Signature::Last::kConditional},
    // These are chosen when the first operand is a point.
    {"+", Op::kAdd, kPoint, 2, {kPoint, kPoint}},
    {"-", Op::kSubtract, kPoint, 2, {kPoint, kPoint}},
    {"*", Op::kMultiply, kPoint, 2, {kPoint, kNumber}},
    {"/", Op::kDivide, kPoint, 2, {kPoint, kNumber}},
});

inline constexpr auto kFunctions = std::to_array<Signature>({
    {"abs", Op::kAbs, kNumber, 1, {kNumber}},
    {"floor", Op::kFloor, kNumber, 1, {kNumber}},
    {"ceil", Op::kCeil, kNumber, 1, {kNumber}},
    {"round", Op::kRound, kNumber, 1, {kNumber}},
    {"sqrt", Op::kSqrt, kNumber, 1, {kNumber}},
    {"pow", Op::kPow, kNumber, 2, {kNumber, kNumber}},
    {"random", Op::kRandom, kNumber, 0, {}},
    {"random", Op::kRandom, kNumber, 2, {kNumber, kNumber}},
    {"roll", Op::kRoll, kNumber, 2, {kNumber, kNumber}},
    {"point", Op::kPoint, kPoint, 3, {kNumber, kNumber, kNumber}},
    {"distance", Op::kDistance, kNumber, 2, {kPoint, kPoint}},
    {"direction", Op::kDirection, kPoint, 2, {kPoint, kPoint}},
    {"angle", Op::kAngle, kNumber, 2, {kEntity, kPoint}},
    {"within", Op::kWithin, kEntities, 2, {kPoint, kNumber}},
    {"cone", Op::kCone, kEntities, 3, {kPoint, kNumber, kNumber}},
    {"cone", Op::kCone, kEntities, 4, {kPoint, kNumber, kNumber, kPoint}},
    {"box", Op::kBox, kEntities, 2, {kPoint, kPoint}},
    {"box", Op::kBox, kEntities, 3, {kPoint, kPoint, kPoint}},
    {"ray", Op::kRay, kEntities, 3, {kPoint, kNumber, kNumber}},
    {"ray", Op::kRay, kEntities, 4, {kPoint, kNumber, kNumber, kPoint}},
    {"nearest", Op::kNearest, kEntities, 2, {kPoint, kNumber}},
    {"nearest", Op::kNearest, kEntities, 3, {kPoint, kNumber, kBoolean}, Signature::Last::kForEach},
    {"everyone", Op::kEveryone, kEntities, 0, {}},
    {"filter", Op::kFilter, kEntities, 2, {kEntities, kBoolean}, Signature::Last::kForEach},
    {"sort", Op::kSort, kEntities, 2, {kEntities, kNumber}, Signature::Last::kForEach},
    {"sum", Op::kSum, kNumber, 2, {kEntities, kNumber}, Signature::Last::kForEach},
    {"take", Op::kTake, kEntities, 2, {kEntities, kNumber}},
    {"first", Op::kFirst, kEntity, 1, {kEntities}},
    {"join", Op::kJoin, kEntities, 2, {kEntities, kEntities}},
    {"without", Op::kWithout, kEntities, 2, {kEntities, kEntities}},
    {"size", Op::kSize, kNumber, 1, {kEntities}},
    {"contains", Op::kContains, kBoolean, 2, {kEntities, kEntity}},
});

// A method that queries an entity.
struct Method {
  enum class Argument : uint8_t {
    kTag,
    kEffect,
    kAbility,
    kArchetype,
    kItem,
    kContainer,
    kAnEntity
  };

  std::string_view name;
  Op op;
  Type result;
  Argument argument;
  Aspects reads;
};

inline constexpr auto kMethods = std::to_array<Method>({
    {"has", Op::kHas, kBoolean, Method::Argument::kTag, kTagsAspect},
    {"has_exact", Op::kHasExact, kBoolean, Method::Argument::kTag, kTagsAspect},
    {"count", Op::kTagCount, kNumber, Method::Argument::kTag, kTagsAspect},
    {"stacks", Op::kEffectStacks, kNumber, Method::Argument::kEffect, kEffectsAspect},
    {"stacks_tagged", Op::kStacksTagged, kNumber, Method::Argument::kTag, kEffectsAspect},
    {"remaining", Op::kRemaining, kNumber, Method::Argument::kEffect, kEffectsAspect},
    {"granted", Op::kGranted, kBoolean, Method::Argument::kAbility, kAbilitiesAspect},
    {"running", Op::kRunning, kNumber, Method::Argument::kAbility, kAbilitiesAspect},
    {"cooldown", Op::kCooldown, kNumber, Method::Argument::kAbility, ~Aspects{0}},
    {"charges", Op::kCharges, kNumber, Method::Argument::kAbility, ~Aspects{0}},
    {"holding", Op::kHolding, kBoolean, Method::Argument::kTag, kAbilitiesAspect},
    {"items", Op::kItems, kNumber, Method::Argument::kItem, kItemsAspect},
    {"items_tagged", Op::kItemsTagged, kNumber, Method::Argument::kTag, kItemsAspect},
    {"equipped", Op::kEquipped, kNumber, Method::Argument::kItem, kItemsAspect},
    {"room_for", Op::kRoomFor, kNumber, Method::Argument::kItem, kItemsAspect},
    {"slots", Op::kSlots, kNumber, Method::Argument::kContainer, kItemsAspect},
    {"free_slots", Op::kFreeSlots, kNumber, Method::Argument::kContainer, kItemsAspect},
    {"weight", Op::kWeight, kNumber, Method::Argument::kContainer, kItemsAspect},
    {"is", Op::kIs, kBoolean, Method::Argument::kArchetype, 0},
    {"is_ally", Op::kIsAlly, kBoolean, Method::Argument::kAnEntity, kPlacementAspect},
    {"is_enemy", Op::kIsEnemy, kBoolean, Method::Argument::kAnEntity, kPlacementAspect},
});

// A member of every entity, unless the pack has an attribute or a property of that name.
struct Member {
  std::string_view name;
  Op op;
  Type type;
};

inline constexpr auto kMembers = std::to_array<Member>({
    {"id", Op::kId, kText},
    {"owner", Op::kOwner, kEntity},
    {"avatar", Op::kAvatar, kEntity},
    {"team", Op::kTeam, kNumber},
    {"offline", Op::kOffline, kBoolean},
    {"position", Op::kPosition, kPoint},
    {"facing", Op::kFacing, kPoint},
});

}  // namespace arbiter::engine::builtins

#endif  // ARBITER_ENGINE_FORMULA_BUILTINS_H_
