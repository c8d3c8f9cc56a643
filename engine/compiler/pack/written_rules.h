// A pack that has compiled, beside the definitions that it came from.

#ifndef ARBITER_ENGINE_COMPILER_PACK_WRITTEN_RULES_H_
#define ARBITER_ENGINE_COMPILER_PACK_WRITTEN_RULES_H_

#include <deque>
#include <vector>

#include "arbiter/schema/pack_schema.pb.h"
#include "engine/compiler/tables/sheet.h"
#include "engine/compiler/yaml/source_map.h"
#include "engine/model/pack.h"

namespace arbiter::engine {

struct WrittenRules {
  const Pack& pack;
  const std::deque<schema::PackDef>& files;  // With what they inherit and import.
  const SourceMap& places;
  const std::vector<Sheet>& sheets;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_WRITTEN_RULES_H_
