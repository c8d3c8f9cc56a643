// A character's home is the world that it is parked in, and that records its last location.

#ifndef ARBITER_PROTOCOL_HOMES_H_
#define ARBITER_PROTOCOL_HOMES_H_

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace arbiter {

inline constexpr std::string_view kHomePrefix = "home:";

inline std::string HomeOf(std::string_view entity) { return absl::StrCat(kHomePrefix, entity); }
inline bool IsHome(std::string_view world) { return world.starts_with(kHomePrefix); }

}  // namespace arbiter

#endif  // ARBITER_PROTOCOL_HOMES_H_
