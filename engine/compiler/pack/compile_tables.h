// Gives the catalog its tables.

#ifndef ARBITER_ENGINE_COMPILER_PACK_COMPILE_TABLES_H_
#define ARBITER_ENGINE_COMPILER_PACK_COMPILE_TABLES_H_

#include <vector>

#include "engine/compiler/pack/pack_builder.h"
#include "engine/compiler/tables/sheet.h"

namespace arbiter::engine {

// All content must be declared, since cells name it.
void CompileTables(const std::vector<Sheet>& sheets, PackBuilder& builder);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_COMPILE_TABLES_H_
