// Tells whether an attribute differs from its starting value, so that dropping it loses data.

#ifndef ARBITER_ENGINE_UPGRADE_STARTING_VALUES_H_
#define ARBITER_ENGINE_UPGRADE_STARTING_VALUES_H_

#include <optional>

#include "engine/model/pack.h"

namespace arbiter::engine {

// The base that an entity of the archetype starts with, if that is a constant.
inline std::optional<double> StartOf(const Pack& pack, std::optional<ArchetypeId> archetype,
                                     AttributeId attribute) {
  std::optional<double> start = pack.attributes[attribute].base.constant;
  if (!archetype) return start;
  for (const AttributeFormula& base : pack.archetypes[*archetype].attributes) {
    if (base.attribute == attribute) start = base.value.constant;
  }
  return start;
}

inline bool HoldsData(const Pack& pack, std::optional<ArchetypeId> archetype, AttributeId attribute,
                      double base) {
  return !pack.attributes[attribute].meta && !pack.attributes[attribute].derived &&
         StartOf(pack, archetype, attribute) != base;
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_STARTING_VALUES_H_
