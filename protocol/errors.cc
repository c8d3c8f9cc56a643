#include "protocol/errors.h"

#include <string_view>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace arbiter {
namespace {

constexpr std::string_view kRetryHint = "arbiter/retry_after_ms";

}  // namespace

absl::Status WithRetryHint(absl::Status status, Micros wait) {
  status.SetPayload(
      kRetryHint,
      absl::Cord(absl::StrCat(std::chrono::ceil<std::chrono::milliseconds>(wait).count())));
  return status;
}

std::optional<std::chrono::milliseconds> RetryHint(const absl::Status& status) {
  const std::optional<absl::Cord> payload = status.GetPayload(kRetryHint);
  uint32_t milliseconds = 0;
  if (!payload || !absl::SimpleAtoi(std::string(*payload), &milliseconds)) return std::nullopt;
  return std::chrono::milliseconds(milliseconds);
}

bool IsServiceFault(absl::StatusCode code) {
  using enum absl::StatusCode;
  return code == kUnavailable || code == kResourceExhausted || code == kDataLoss ||
         code == kInternal || code == kUnimplemented;
}

v1::Error ToError(const absl::Status& status) {
  v1::Error error;
  error.set_code(static_cast<int32_t>(status.code()));
  error.set_message(status.message());
  if (const auto hint = RetryHint(status))
    error.set_retry_after_ms(static_cast<uint32_t>(hint->count()));
  return error;
}

absl::Status FromError(const v1::Error& error) {
  absl::Status status(static_cast<absl::StatusCode>(error.code()), error.message());
  if (error.retry_after_ms() == 0) return status;
  return WithRetryHint(std::move(status), std::chrono::milliseconds(error.retry_after_ms()));
}

}  // namespace arbiter
