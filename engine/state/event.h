// What happened in a world, in the engine's own terms. event.proto explains each kind, and
// engine/wire puts names to them.

#ifndef ARBITER_ENGINE_STATE_EVENT_H_
#define ARBITER_ENGINE_STATE_EVENT_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/state/entity.h"

namespace arbiter::engine {

// The numbers of these two are those of their enums in the API.
enum class Audience : uint8_t { kEveryone = 1, kOwner, kCaller, kServer };
enum class CuePhase : uint8_t { kExecuted = 1, kAdded, kRemoved };

struct AttributeChanged {
  static constexpr Audience kAudience = Audience::kEveryone;
  AttributeId attribute;
  double base;
  double current;
  double previous;
};

struct TagChanged {
  static constexpr Audience kAudience = Audience::kEveryone;
  TagId tag;
  uint32_t count;
};

struct CueFired {
  static constexpr Audience kAudience = Audience::kEveryone;
  TagId tag;
  CuePhase phase;
  const Entity* source;
};

// What a watcher is told of an active effect.
struct EffectSummary {
  Handle handle;
  EffectId effect;
  const Entity* source;
  double level;
  uint32_t stacks;
  bool inhibited;
  Time expires_at;

  EffectSummary(const ActiveEffect& row, const Entity* from)
      : handle(row.key),
        effect(row.effect),
        source(from),
        level(row.level),
        stacks(row.stacks),
        inhibited(row.inhibited),
        expires_at(row.expiry ? row.expiry->due : Time(0)) {}
};

struct EffectAdded {
  static constexpr Audience kAudience = Audience::kEveryone;
  EffectSummary effect;
};

struct EffectChanged {
  static constexpr Audience kAudience = Audience::kEveryone;
  EffectSummary effect;
};

struct EffectRemoved {
  static constexpr Audience kAudience = Audience::kEveryone;
  Handle handle;
  EffectId effect;
  bool expired;
};

struct AbilityGranted {
  static constexpr Audience kAudience = Audience::kOwner;
  Grant grant;
};

struct AbilityRevoked {
  static constexpr Audience kAudience = Audience::kOwner;
  Grant grant;
};

struct AbilityStarted {
  static constexpr Audience kAudience = Audience::kOwner;
  Handle handle;
  AbilityId ability;
};

struct AbilityEnded {
  static constexpr Audience kAudience = Audience::kOwner;
  Handle handle;
  AbilityId ability;
  Ending ending;
};

struct EventSent {
  static constexpr Audience kAudience = Audience::kServer;
  TagId event;
  const Entity* source;
  double amount;
};

struct Spawned {
  static constexpr Audience kAudience = Audience::kEveryone;
  std::optional<Position> position;
  std::vector<AttributeValue> attributes;
};

struct Moved {
  static constexpr Audience kAudience = Audience::kEveryone;
  Position position;
};

struct Despawned {
  static constexpr Audience kAudience = Audience::kEveryone;
};

struct Failure {
  static constexpr Audience kAudience = Audience::kServer;
  std::string_view rule;  // A name in the pack.
  Refusal refusal;
};

struct RequestCompleted {
  static constexpr Audience kAudience = Audience::kCaller;
  Completion completion;
};

struct Event {
  using Payload =
      std::variant<RequestCompleted, AttributeChanged, TagChanged, CueFired, EffectAdded,
                   EffectChanged, EffectRemoved, AbilityGranted, AbilityRevoked, AbilityStarted,
                   AbilityEnded, EventSent, Spawned, Moved, Despawned, Failure>;

  Time time;
  RequestId request;
  const Entity* entity;
  Audience audience;
  Payload payload;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STATE_EVENT_H_
