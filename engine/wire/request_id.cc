#include "engine/wire/request_id.h"

#include <array>
#include <charconv>

#include "absl/strings/str_cat.h"

namespace arbiter::engine {

std::string FormatRequestId(RequestId id) {
  if (id == 0) return "";
  return absl::StrCat(absl::Hex(absl::Uint128High64(id), absl::kZeroPad16),
                      absl::Hex(absl::Uint128Low64(id), absl::kZeroPad16));
}

std::optional<RequestId> ParseRequestId(std::string_view text) {
  // Each half alone is several times quicker than one number of 128 bits.
  std::array<uint64_t, 2> halves{};
  if (text.size() != 32) return std::nullopt;
  for (uint64_t& half : halves) {
    const std::string_view digits = text.substr(0, 16);
    if (std::from_chars(digits.begin(), digits.end(), half, 16).ptr != digits.end())
      return std::nullopt;
    text.remove_prefix(16);
  }
  return absl::MakeUint128(halves[0], halves[1]);
}

}  // namespace arbiter::engine
