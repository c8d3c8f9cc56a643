// Compiles the merged files of a pack: first every name, so that order does not matter, then what
// each name stands for.

#ifndef ARBITER_ENGINE_COMPILER_PACK_COMPILE_RULES_H_
#define ARBITER_ENGINE_COMPILER_PACK_COMPILE_RULES_H_

#include <deque>
#include <vector>

#include "arbiter/schema/pack_schema.pb.h"
#include "engine/compiler/pack/pack_builder.h"
#include "engine/compiler/tables/sheet.h"

namespace arbiter::engine {

void CompileRules(std::deque<schema::PackDef>& files, const std::vector<Sheet>& sheets,
                  PackBuilder& builder);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_COMPILE_RULES_H_
