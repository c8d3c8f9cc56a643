// Marks the rules that other rules of the pack could interfere with, so that forecasts skip them.

#ifndef ARBITER_ENGINE_COMPILER_PACK_INTERFERENCE_H_
#define ARBITER_ENGINE_COMPILER_PACK_INTERFERENCE_H_

#include "engine/model/pack.h"

namespace arbiter::engine {

// Sets each effect's `can_be_stopped`, and each attribute's `is_scaled`.
void NoteInterference(Pack& pack);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_INTERFERENCE_H_
