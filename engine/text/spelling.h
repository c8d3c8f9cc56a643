// Messages for names that are not known.
//
//   UnknownName("attribute", "Helth", {"Health", "Mana"})
//   // unknown attribute "Helth"; did you mean "Health"?

#ifndef ARBITER_ENGINE_TEXT_SPELLING_H_
#define ARBITER_ENGINE_TEXT_SPELLING_H_

#include <string>
#include <string_view>

#include "absl/types/span.h"

namespace arbiter::engine {

// Suggests the nearest of `known`. If none is near, it lists them when they are few.
std::string UnknownName(std::string_view kind, std::string_view name,
                        absl::Span<const std::string> known);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_TEXT_SPELLING_H_
