#include "services/runtime/posix/host_port.h"

#include <arpa/inet.h>

#include <limits>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace arbiter {

absl::StatusOr<HostPort> HostPort::Parse(std::string_view text,
                                         std::optional<uint16_t> default_port) {
  const size_t colon = text.ends_with(']') ? std::string_view::npos : text.rfind(':');
  std::string_view host = text.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  uint32_t port = default_port.value_or(0);
  const bool has_port = colon == std::string_view::npos
                            ? default_port.has_value()
                            : absl::SimpleAtoi(text.substr(colon + 1), &port);
  if (host.empty() || (!bracketed && absl::StrContains(host, ':')) || !has_port ||
      port > std::numeric_limits<uint16_t>::max()) {
    return absl::InvalidArgumentError("expected HOST:PORT, such as 127.0.0.1:7400");
  }
  return HostPort{std::string(host), static_cast<uint16_t>(port)};
}

std::string HostPort::ToString() const {
  return absl::StrContains(host, ':') ? absl::StrCat("[", host, "]:", port)
                                      : absl::StrCat(host, ":", port);
}

bool HostPort::IsNumeric() const {
  in6_addr address{};
  return inet_pton(AF_INET, host.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

}  // namespace arbiter
