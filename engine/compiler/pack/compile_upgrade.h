// Compiles a pack's `upgrade` section: its renames, and what may be dropped.

#ifndef ARBITER_ENGINE_COMPILER_PACK_COMPILE_UPGRADE_H_
#define ARBITER_ENGINE_COMPILER_PACK_COMPILE_UPGRADE_H_

#include <deque>

#include "arbiter/schema/pack_schema.pb.h"
#include "engine/compiler/pack/pack_builder.h"
#include "engine/model/pack.h"

namespace arbiter::engine {

// Call this after every name in the pack is declared.
void CompileUpgradeRules(const std::deque<schema::PackDef>& files, PackBuilder& builder);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_COMPILE_UPGRADE_H_
