// A summary of the parts of an entity that a formula reads, or that a command changed. A formula is
// computed again only when the two overlap. Attributes can share a bit, which costs a needless
// computation and never a missed one.

#ifndef ARBITER_ENGINE_VALUES_ASPECTS_H_
#define ARBITER_ENGINE_VALUES_ASPECTS_H_

#include <cstdint>

#include "engine/values/ids.h"

namespace arbiter::engine {

using Aspects = uint64_t;

// Every entity changes in this when a schedule starts or ends.
inline constexpr Aspects kCalendarAspect = Aspects{1} << 58U;
inline constexpr Aspects kPropertiesAspect = Aspects{1} << 59U;
inline constexpr Aspects kItemsAspect = kPropertiesAspect;
inline constexpr Aspects kTagsAspect = Aspects{1} << 60U;
inline constexpr Aspects kEffectsAspect = Aspects{1} << 61U;
// Grants, runs and held inputs.
inline constexpr Aspects kAbilitiesAspect = Aspects{1} << 62U;
// Position, facing, ties, and being in the world at all.
inline constexpr Aspects kPlacementAspect = Aspects{1} << 63U;

constexpr Aspects AspectOf(AttributeId attribute) {
  return Aspects{1} << (static_cast<uint32_t>(attribute) % 58);
}

// What one or more formulas read of each entity that they can name.
struct Reads {
  Aspects self = 0;
  Aspects source = 0;
  Aspects target = 0;
  // Reads of entities known only at run time, such as `source_object` or `target.owner`.
  Aspects others = 0;

  Aspects all() const { return self | source | target | others; }

  Reads& operator|=(const Reads& other) {
    self |= other.self;
    source |= other.source;
    target |= other.target;
    others |= other.others;
    return *this;
  }
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_ASPECTS_H_
