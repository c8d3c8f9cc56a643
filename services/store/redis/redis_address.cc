#include "services/store/redis/redis_address.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace arbiter::store {
namespace {

using Halves = std::pair<std::string_view, std::string_view>;

struct Scheme {
  std::string_view suffix;
  RedisAddress::Form form;
  uint16_t default_port;
  std::string_view place;
};

constexpr auto kSchemes = std::to_array<Scheme>({
    {"://", RedisAddress::Form::kSingle, 6379, "HOST[:PORT][/DATABASE]"},
    {"+sentinel://", RedisAddress::Form::kSentinel, 26379, "HOST[:PORT],.../SERVICE[/DATABASE]"},
    {"+cluster://", RedisAddress::Form::kCluster, 6379, "HOST[:PORT],..."},
});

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

bool ReadAfterScheme(std::string_view rest, uint16_t default_port, RedisAddress& address) {
  using enum RedisAddress::Form;
  if (const size_t at = rest.rfind('@'); at != std::string_view::npos) {
    const Halves login = absl::StrSplit(rest.substr(0, at), absl::MaxSplits(':', 1));
    if (login.second.empty() || !PercentDecode(login.first, address.login.user) ||
        !PercentDecode(login.second, address.login.password))
      return false;
    rest.remove_prefix(at + 1);
  }
  const Halves place = absl::StrSplit(rest, absl::MaxSplits('/', 1));
  for (const std::string_view text : absl::StrSplit(place.first, ',')) {
    const absl::StatusOr<HostPort> server =
        HostPort::Parse(absl::StripAsciiWhitespace(text), default_port);
    if (!server.ok()) return false;
    address.servers.push_back(*server);
  }
  std::string_view database = place.second;
  if (address.form == kSentinel) {
    const Halves path = absl::StrSplit(place.second, absl::MaxSplits('/', 1));
    if (path.first.empty() || !PercentDecode(path.first, address.service)) return false;
    database = path.second;
  }
  return (database.empty() || absl::SimpleAtoi(database, &address.database)) &&
         (address.form != kSingle || address.servers.size() == 1) &&
         (address.form != kCluster || address.database == 0);
}

}  // namespace

absl::StatusOr<RedisAddress> RedisAddress::Parse(std::string_view url) {
  url = absl::StripAsciiWhitespace(url);
  const bool tls = absl::ConsumePrefix(&url, "rediss");
  if (tls || absl::ConsumePrefix(&url, "redis")) {
    for (const Scheme& scheme : kSchemes) {
      if (!absl::ConsumePrefix(&url, scheme.suffix)) continue;
      RedisAddress address{.form = scheme.form, .tls = tls};
      if (ReadAfterScheme(url, scheme.default_port, address)) return address;
      return absl::InvalidArgumentError(absl::StrCat("expected ", tls ? "rediss" : "redis",
                                                     scheme.suffix, "[[USER]:PASSWORD@]",
                                                     scheme.place));
    }
  }
  return absl::InvalidArgumentError(
      "expected redis://, redis+sentinel:// or redis+cluster://, with rediss for TLS");
}

}  // namespace arbiter::store
