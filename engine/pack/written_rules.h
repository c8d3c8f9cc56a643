// A pack that has compiled, beside the definitions that it came from.

#ifndef ARBITER_ENGINE_PACK_WRITTEN_RULES_H_
#define ARBITER_ENGINE_PACK_WRITTEN_RULES_H_

#include <deque>

#include "arbiter/v1/pack_schema.pb.h"
#include "engine/document/source_map.h"
#include "engine/pack/pack.h"

namespace arbiter::engine {

struct WrittenRules {
  const Pack& pack;
  const std::deque<v1::PackDef>& files;  // With what they inherit and import.
  const SourceMap& places;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_PACK_WRITTEN_RULES_H_
