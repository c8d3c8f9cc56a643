#include "services/gateway/session/credential.h"

#include <algorithm>
#include <utility>

#include "absl/status/status_macros.h"

namespace arbiter::gateway {
namespace {

// How long a stream can outlast its key. Streams check at different moments, so a change of keys
// does not have the executor verify every token at once.
constexpr Micros kCheckInterval = std::chrono::seconds(5);

}  // namespace

Micros Credential::time_left() const {
  return std::chrono::ceil<Micros>(caller_->expires_at - std::chrono::system_clock::now());
}

absl::Status Credential::Accept(std::string_view authorization) {
  const uint64_t keys_version = authenticator_.keys_version();
  ABSL_ASSIGN_OR_RETURN(auth::Caller caller, Identify(authorization));
  if (caller_ != nullptr && (caller.role != caller_->role || caller.subject != caller_->subject))
    return absl::PermissionDeniedError("a stream's new token must have the same subject and role");
  ABSL_RETURN_IF_ERROR(gateway_.bans().Check(caller.role, caller.subject));
  if (caller_ == nullptr) ListenForBans();
  caller_ = std::make_shared<const auth::Caller>(std::move(caller));
  authorization_ = authorization;
  keys_version_ = keys_version;
  CheckLater();
  return absl::OkStatus();
}

absl::StatusOr<auth::Caller> Credential::Identify(std::string_view authorization) const {
  return authenticator_.Identify(authorization, [&] { return peer_; });
}

absl::Status Credential::Check() {
  if (time_left() <= Micros(0)) return absl::UnauthenticatedError("the token has expired");
  const uint64_t keys_version = authenticator_.keys_version();
  if (std::exchange(keys_version_, keys_version) == keys_version) return absl::OkStatus();
  return Identify(authorization_).status();
}

void Credential::ListenForBans() {
  on_bans_changed_ = std::make_shared<const std::function<void()>>([this] {
    const absl::Status allowed = gateway_.bans().Check(caller_->role, caller_->subject);
    if (allowed.ok()) return;
    on_bans_changed_ = nullptr;
    on_invalid_(allowed);
  });
  gateway_.bans().Listen(on_bans_changed_);
}

void Credential::CheckLater() {
  gateway_.environment().executor.After(std::min(time_left(), kCheckInterval),
                                        [this, current = std::weak_ptr(caller_)] {
                                          if (current.expired()) return;
                                          const absl::Status valid = Check();
                                          valid.ok() ? CheckLater() : on_invalid_(valid);
                                        });
}

}  // namespace arbiter::gateway
