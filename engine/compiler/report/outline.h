// Lists what a pack defines, and where.

#ifndef ARBITER_ENGINE_COMPILER_REPORT_OUTLINE_H_
#define ARBITER_ENGINE_COMPILER_REPORT_OUTLINE_H_

#include "arbiter/v1/pack_outline.pb.h"
#include "engine/compiler/pack/load.h"

namespace arbiter::engine {

// For a published pack. It is empty if the pack does not load.
v1::PackOutline OutlineOf(const PackFiles& files);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_REPORT_OUTLINE_H_
