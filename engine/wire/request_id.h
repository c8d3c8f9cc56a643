// Request IDs as the API writes them: 32 hexadecimal digits.

#ifndef ARBITER_ENGINE_WIRE_REQUEST_ID_H_
#define ARBITER_ENGINE_WIRE_REQUEST_ID_H_

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "engine/values/ids.h"

namespace arbiter::engine {

// Empty for no request.
std::string FormatRequestId(RequestId id);
std::optional<RequestId> ParseRequestId(std::string_view text);

// The same text, without the heap.
class RequestIdText {
 public:
  explicit RequestIdText(RequestId id);
  std::string_view view() const { return {digits_.data(), size_}; }

 private:
  std::array<char, 32> digits_{};
  size_t size_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WIRE_REQUEST_ID_H_
