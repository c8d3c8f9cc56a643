// A pack that has compiled, beside the definitions that it came from.

#ifndef ARBITER_ENGINE_COMPILER_PACK_WRITTEN_RULES_H_
#define ARBITER_ENGINE_COMPILER_PACK_WRITTEN_RULES_H_

#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "arbiter/schema/pack_schema.pb.h"
#include "engine/compiler/tables/sheet.h"
#include "engine/compiler/yaml/source_map.h"
#include "engine/model/pack.h"

namespace arbiter::engine {

// Where each name was first declared, by its kind and the name.
using Declarations = absl::flat_hash_map<std::pair<std::string_view, std::string>, Location>;

struct WrittenRules {
  const Pack& pack;
  const std::deque<schema::PackDef>& files;  // With what they inherit and import.
  const SourceMap& places;
  const std::vector<Sheet>& sheets;
  const Declarations& declarations;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_WRITTEN_RULES_H_
