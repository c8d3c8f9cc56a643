#include "engine/values/refusal.h"

#include "absl/strings/str_cat.h"

namespace arbiter::engine {

OrRefusal<Time> CheckedTime(double seconds, std::string_view what, Time shortest) {
  const std::optional<Time> time = FromSeconds(seconds);
  if (time && *time >= shortest) return *time;
  std::string limit = "at most 100 years";
  if (seconds < ToSeconds(shortest)) {
    limit = shortest == kShortestDuration ? "more than 0"
                                          : absl::StrCat("at least ", ToSeconds(shortest), "s");
  }
  return Refusal{
      .reason = Reason::kInvalidTime,
      .message = absl::StrCat("a ", what, " must be ", limit, ", but this is ", seconds, "s")};
}

Refusal RefusedWith(std::string_view rule, std::string_view code) {
  return {.reason = Reason::kRequirements,
          .message = absl::StrCat(rule, " says ", code),
          .code = std::string(code)};
}

}  // namespace arbiter::engine
