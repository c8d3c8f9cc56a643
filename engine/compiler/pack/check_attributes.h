// Finds attributes that are derived from themselves.

#ifndef ARBITER_ENGINE_COMPILER_PACK_CHECK_ATTRIBUTES_H_
#define ARBITER_ENGINE_COMPILER_PACK_CHECK_ATTRIBUTES_H_

#include <vector>

#include "engine/compiler/yaml/diagnostics.h"
#include "engine/model/pack.h"

namespace arbiter::engine {

// `places` has the source location of each attribute.
void CheckDerivations(const Pack& pack, const std::vector<Location>& places,
                      Diagnostics& diagnostics);

// The attributes whose values a formula reads, of any entity.
std::vector<AttributeId> AttributesIn(const Formula& formula);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_CHECK_ATTRIBUTES_H_
