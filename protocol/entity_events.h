// What each kind of event means for a copy of its entity.

#ifndef ARBITER_PROTOCOL_ENTITY_EVENTS_H_
#define ARBITER_PROTOCOL_ENTITY_EVENTS_H_

#include <cstdint>
#include <string_view>

#include "arbiter/v1/event.pb.h"

namespace arbiter {

// Brings the copy up to date. Whoever keeps copies adds one at `spawned` and `entered`, and drops
// it at `despawned` and `left`. An event that changes no state, or that is about a row which the
// copy lacks, does nothing.
void ApplyEvent(const v1::Event& event, v1::Entity& entity);

// The part of an entity that an event describes. A player gets the event only if they see the part.
struct EntityPart {
  enum class Kind : uint8_t {
    kNone,        // Seeing the entity does not give a player the event.
    kAppearance,  // Whoever sees the entity sees this.
    kPrivate,     // Only the entity's own player sees this.
    kEffects,     // Its active effects.
    kField,       // The attribute or property `name`.
    kContainer,   // The container `name`.
    kSlot,        // What is in the container `name`.
    kRun,         // A run of the ability `name`.
  };

  Kind kind;
  std::string_view name;  // Points into the event.
};

EntityPart PartOf(const v1::Event& event);

}  // namespace arbiter

#endif  // ARBITER_PROTOCOL_ENTITY_EVENTS_H_
