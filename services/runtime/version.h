// The program's version. The chart's appVersion and the Compose file name it too.

#ifndef ARBITER_SERVICES_RUNTIME_VERSION_H_
#define ARBITER_SERVICES_RUNTIME_VERSION_H_

#include <string_view>

namespace arbiter {

inline constexpr std::string_view kVersion = "0.2.0";

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_VERSION_H_
