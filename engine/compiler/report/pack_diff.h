// How two versions of a pack differ, in the words of their files. Comments, layout and which file a
// definition is in make no difference.

#ifndef ARBITER_ENGINE_COMPILER_REPORT_PACK_DIFF_H_
#define ARBITER_ENGINE_COMPILER_REPORT_PACK_DIFF_H_

#include <optional>
#include <string>
#include <vector>

#include "engine/compiler/pack/load.h"

namespace arbiter::engine {

struct Difference {
  std::string path;  // Such as effects.Burn.modifiers[0].value.
  // Each is unset if that version lacks the path, and empty if the path holds more than one value.
  std::optional<std::string> before;
  std::optional<std::string> after;
};

// Both packs must be valid.
std::vector<Difference> DiffPacks(const PackFiles& before, const PackFiles& after);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_REPORT_PACK_DIFF_H_
