#include "services/gateway/edge/origins.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/names.h"

namespace arbiter::gateway {

// A browser sends an origin in lower case, with no last slash and no default port.
absl::StatusOr<std::vector<std::string>> ParseOrigins(std::string_view list) {
  std::vector<std::string> patterns;
  for (const std::string_view given : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    const std::string lower = absl::AsciiStrToLower(absl::StripAsciiWhitespace(given));
    std::string_view pattern = absl::StripSuffix(lower, "/");
    if (pattern.starts_with("https://")) absl::ConsumeSuffix(&pattern, ":443");
    if (pattern.starts_with("http://")) absl::ConsumeSuffix(&pattern, ":80");
    const auto [scheme, host] = std::pair<std::string_view, std::string_view>(
        absl::StrSplit(pattern, absl::MaxSplits("://", 1)));
    if (pattern != "*" && (host.empty() || absl::StripSuffix(host, ":*").find_first_of("/* ") !=
                                               std::string_view::npos)) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(given), " is not an origin, such as https://game.example or http://localhost:*"));
    }
    patterns.emplace_back(pattern);
  }
  return patterns;
}

bool IsAllowed(const std::vector<std::string>& patterns, std::string_view origin) {
  return absl::c_any_of(patterns, [&](std::string_view pattern) {
    if (!absl::ConsumeSuffix(&pattern, ":*")) return pattern == "*" || pattern == origin;
    std::string_view port = origin;
    return absl::ConsumePrefix(&port, pattern) &&
           (port.empty() ||
            (absl::ConsumePrefix(&port, ":") && absl::c_all_of(port, absl::ascii_isdigit)));
  });
}

}  // namespace arbiter::gateway
