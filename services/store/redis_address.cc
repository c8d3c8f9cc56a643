#include "services/store/redis_address.h"

#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace arbiter::store {
namespace {

constexpr uint16_t kDefaultPort = 6379;

bool PercentDecode(std::string_view text, std::string& out) {
  for (size_t percent = text.find('%'); percent != std::string_view::npos;
       percent = text.find('%')) {
    std::string byte;
    if (!absl::HexStringToBytes(text.substr(percent + 1, 2), &byte) || byte.empty()) return false;
    out.append(text.substr(0, percent)).append(byte);
    text.remove_prefix(percent + 3);
  }
  out.append(text);
  return true;
}

}  // namespace

absl::StatusOr<RedisAddress> RedisAddress::Parse(std::string_view url) {
  if (url.starts_with("rediss://"))
    return absl::InvalidArgumentError("TLS to Redis (rediss://) is not supported");
  absl::Status malformed =
      absl::InvalidArgumentError("expected redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]");
  if (!absl::ConsumePrefix(&url, "redis://")) return malformed;

  using Halves = std::pair<std::string_view, std::string_view>;
  RedisAddress address;
  if (const size_t at = url.rfind('@'); at != std::string_view::npos) {
    const Halves login = absl::StrSplit(url.substr(0, at), absl::MaxSplits(':', 1));
    if (login.second.empty() || !PercentDecode(login.first, address.user) ||
        !PercentDecode(login.second, address.password)) {
      return malformed;
    }
    url.remove_prefix(at + 1);
  }
  const Halves place = absl::StrSplit(url, absl::MaxSplits('/', 1));
  const absl::StatusOr<HostPort> server = HostPort::Parse(place.first, kDefaultPort);
  if (!server.ok() || (!place.second.empty() && !absl::SimpleAtoi(place.second, &address.database)))
    return malformed;
  address.server = *server;
  return address;
}

}  // namespace arbiter::store
