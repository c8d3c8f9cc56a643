// A character's home is the world that it is parked in, and that knows where it is meanwhile.

#ifndef ARBITER_SERVICES_STORE_HOMES_H_
#define ARBITER_SERVICES_STORE_HOMES_H_

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace arbiter::store {

inline constexpr std::string_view kHomePrefix = "home:";

inline std::string HomeOf(std::string_view entity) { return absl::StrCat(kHomePrefix, entity); }
inline bool IsHome(std::string_view world) { return world.starts_with(kHomePrefix); }

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_HOMES_H_
