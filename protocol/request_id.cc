#include "protocol/request_id.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace arbiter {

RequestIdText::RequestIdText(RequestId id) : size_(id == 0 ? 0 : digits_.size()) {
  // Each event has a request's ID, so this goes by bytes and not by digits.
  static constexpr auto kPairs = [] {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::array<std::array<char, 2>, 256> pairs{};
    for (size_t byte = 0; byte < pairs.size(); ++byte)
      pairs[byte] = {kDigits[byte / 16], kDigits[byte % 16]};
    return pairs;
  }();
  if (id == 0) return;
  char* next = digits_.data();
  for (const uint64_t half : {absl::Uint128High64(id), absl::Uint128Low64(id)}) {
    for (int shift = 56; shift >= 0; shift -= 8)
      next = std::ranges::copy(kPairs[half >> shift & 255U], next).out;
  }
}

std::string FormatRequestId(RequestId id) { return std::string(RequestIdText(id).view()); }

std::optional<RequestId> ParseRequestId(std::string_view text) {
  // Parsing two 64-bit halves is several times quicker than parsing one 128-bit number.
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

}  // namespace arbiter
