// Compares two versions of a pack, without a world.

#ifndef ARBITER_ENGINE_HOST_COMPATIBILITY_H_
#define ARBITER_ENGINE_HOST_COMPATIBILITY_H_

#include <string>
#include <vector>

namespace arbiter::engine {

struct Pack;

// Lists the content that a world could hold under `from`, that `to` has no place for, and that
// neither pack lets an upgrade drop. Each entry is a phrase, such as: effect "Burn".
std::vector<std::string> IncompatibleContent(const Pack& from, const Pack& to);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_COMPATIBILITY_H_
