#include "engine/wire/request_id.h"

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace arbiter::engine {

std::string FormatRequestId(RequestId id) {
  if (id == 0) return "";
  return absl::StrCat(absl::Hex(absl::Uint128High64(id), absl::kZeroPad16),
                      absl::Hex(absl::Uint128Low64(id), absl::kZeroPad16));
}

std::optional<RequestId> ParseRequestId(std::string_view text) {
  RequestId id = 0;
  if (text.size() != 32 || !absl::c_all_of(text, absl::ascii_isxdigit) ||
      !absl::SimpleHexAtoi(text, &id)) {
    return std::nullopt;
  }
  return id;
}

}  // namespace arbiter::engine
