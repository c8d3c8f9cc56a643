// Messages for names that are not known.
//
//   UnknownName("attribute", "Helth", {"Health", "Mana"})
//   // unknown attribute "Helth"; did you mean "Health"?

#ifndef ARBITER_COMMON_SPELLING_H_
#define ARBITER_COMMON_SPELLING_H_

#include <string>
#include <string_view>

#include "absl/types/span.h"

namespace arbiter {

// Suggests the nearest of `known`. If none is near, it lists them when they are few.
std::string UnknownName(std::string_view kind, std::string_view name,
                        absl::Span<const std::string> known);

}  // namespace arbiter

#endif  // ARBITER_COMMON_SPELLING_H_
