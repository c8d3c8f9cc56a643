// Request IDs as the API writes them: 32 hexadecimal digits.

#ifndef ARBITER_PROTOCOL_REQUEST_ID_H_
#define ARBITER_PROTOCOL_REQUEST_ID_H_

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/numeric/int128.h"

namespace arbiter {

// Zero stands for no request.
using RequestId = absl::uint128;

// Empty for no request.
std::string FormatRequestId(RequestId id);
std::optional<RequestId> ParseRequestId(std::string_view text);
inline RequestId RequestIdOrZero(std::string_view text) { return ParseRequestId(text).value_or(0); }

// The same text as FormatRequestId gives, without a heap allocation.
class RequestIdText {
 public:
  explicit RequestIdText(RequestId id);
  std::string_view view() const { return {digits_.data(), size_}; }

 private:
  std::array<char, 32> digits_{};
  size_t size_;
};

}  // namespace arbiter

#endif  // ARBITER_PROTOCOL_REQUEST_ID_H_
