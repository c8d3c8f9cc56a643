// A network address as people write it: `host:port`, with an IPv6 host in square brackets.

#ifndef ARBITER_SERVICES_RUNTIME_POSIX_HOST_PORT_H_
#define ARBITER_SERVICES_RUNTIME_POSIX_HOST_PORT_H_

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace arbiter {

struct HostPort {
  std::string host;
  uint16_t port = 0;

  // The port can be left out if there is a default.
  static absl::StatusOr<HostPort> Parse(std::string_view text,
                                        std::optional<uint16_t> default_port = std::nullopt);

  std::string ToString() const;
  // Whether the host is an IP address, and not a name.
  bool IsNumeric() const;

  auto operator<=>(const HostPort&) const = default;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_POSIX_HOST_PORT_H_
