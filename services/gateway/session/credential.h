// The caller of an open stream, whose token can expire, lose its key, be banned or be renewed.

#ifndef ARBITER_SERVICES_GATEWAY_SESSION_CREDENTIAL_H_
#define ARBITER_SERVICES_GATEWAY_SESSION_CREDENTIAL_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "services/auth/authenticator.h"
#include "services/auth/caller.h"
#include "services/gateway/calls/gateway.h"

namespace arbiter::gateway {

class Credential {
 public:
  // `on_invalid` runs on the executor, unless the credential has been destroyed.
  Credential(Gateway& gateway, const auth::Authenticator& authenticator, std::string peer,
             std::function<void(const absl::Status&)> on_invalid)
      : gateway_(gateway),
        authenticator_(authenticator),
        peer_(std::move(peer)),
        on_invalid_(std::move(on_invalid)) {}

  // Null until a token has been accepted.
  const auth::Caller* caller() const { return caller_.get(); }
  Micros time_left() const;

  // Takes the first token, or another with the same subject and role. An error changes nothing.
  absl::Status Accept(std::string_view authorization);

 private:
  absl::StatusOr<auth::Caller> Identify(std::string_view authorization) const;
  absl::Status Check();
  void CheckLater();
  void ListenForBans();

  Gateway& gateway_;
  const auth::Authenticator& authenticator_;
  const std::string peer_;
  std::function<void(const absl::Status&)> on_invalid_;
  std::shared_ptr<const auth::Caller> caller_;
  std::string authorization_;
  std::shared_ptr<const std::function<void()>> on_bans_changed_;
  uint64_t keys_version_ = 0;  // The version of the keys that last accepted the token.
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_SESSION_CREDENTIAL_H_
