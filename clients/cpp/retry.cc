#include "clients/cpp/retry.h"

#include <algorithm>

#include "absl/random/random.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace arbiter::client {

absl::Status ToStatus(const v1::Error& error) {
  return {
      error.code() == 0 ? absl::StatusCode::kUnknown : static_cast<absl::StatusCode>(error.code()),
      error.message()};
}

bool IsTransient(const v1::Error& error) {
  const auto code = static_cast<absl::StatusCode>(error.code());
  return code == absl::StatusCode::kUnavailable || code == absl::StatusCode::kResourceExhausted;
}

void Backoff::Fail(Duration hint) {
  if (!waiting()) {
    until_ = After(Duration(absl::Uniform(absl::BitGen(), ceiling_.count() / 2, ceiling_.count())));
    ceiling_ = std::min(ceiling_ * 2, kLongest);
  }
  until_ = std::max(until_, After(hint));
}

Keys::Keys() {
  absl::BitGen random;
  for (int half = 0; half < 2; ++half)
    absl::StrAppend(&client_, absl::Hex(absl::Uniform<uint64_t>(random), absl::kZeroPad16));
}

std::string Keys::Of(uint64_t number) const { return absl::StrCat(client_, ":", number); }

uint64_t Keys::NumberOf(std::string_view key) const {
  uint64_t number = 0;
  return absl::ConsumePrefix(&key, client_) && absl::ConsumePrefix(&key, ":") &&
                 absl::SimpleAtoi(key, &number)
             ? number
             : 0;
}

}  // namespace arbiter::client
