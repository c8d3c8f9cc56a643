#include "services/runtime/grpc/grpc_call.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "protocol/errors.h"

namespace arbiter {
namespace {

// Status messages travel in headers, which clients limit to about 8 KB once escaped.
constexpr size_t kMaxStatusBytes = 2400;

}  // namespace

absl::Status RequestMissing() {
  return absl::InvalidArgumentError("the call ended without a request");
}

absl::Status RequestTooSlow(std::chrono::seconds limit) {
  return absl::DeadlineExceededError(
      absl::StrCat("the request did not arrive within ", limit.count(), " seconds"));
}

grpc::Status ToGrpc(const absl::Status& status, grpc::CallbackServerContext& context) {
  if (const auto hint = RetryHint(status))
    context.AddTrailingMetadata("retry-after-ms", absl::StrCat(hint->count()));
  std::string message(status.message());
  if (message.size() > kMaxStatusBytes) {
    message.resize(std::min(message.rfind('\n', kMaxStatusBytes), kMaxStatusBytes));
    message += "\n(and more)";
  }
  return {static_cast<grpc::StatusCode>(status.code()), message};
}

Micros DeadlineOf(const grpc::CallbackServerContext& context, const Clock& clock) {
  const auto left =
      std::chrono::duration_cast<Micros>(context.deadline() - std::chrono::system_clock::now());
  return left > std::chrono::days(365) ? Micros::max() : clock.Now() + left;
}

std::string AuthorizationOf(const grpc::CallbackServerContext& context) {
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return "";
  return {header->second.data(), header->second.size()};
}

}  // namespace arbiter
