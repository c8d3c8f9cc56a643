// The IANA time zones. Their rules are built into the program, so that every resolver and every
// replay agrees on them, whatever its machine has installed.

#ifndef ARBITER_ENGINE_COMPILER_ZONES_TIME_ZONES_H_
#define ARBITER_ENGINE_COMPILER_ZONES_TIME_ZONES_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/time/time.h"

namespace arbiter::engine {

// `name` is one such as "Europe/Berlin".
std::optional<absl::TimeZone> FindTimeZone(std::string_view name);

std::vector<std::string> TimeZoneNames();

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_ZONES_TIME_ZONES_H_
