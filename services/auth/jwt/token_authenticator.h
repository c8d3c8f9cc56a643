// Checks the token of each call to a service, and counts and logs the rejected calls.

#ifndef ARBITER_SERVICES_AUTH_JWT_TOKEN_AUTHENTICATOR_H_
#define ARBITER_SERVICES_AUTH_JWT_TOKEN_AUTHENTICATOR_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "services/auth/authenticator.h"
#include "services/auth/jwt/game_keys.h"
#include "services/auth/jwt/tokens.h"
#include "services/runtime/log.h"
#include "services/runtime/metrics.h"

namespace arbiter::auth {

// Thread-safe.
class TokenAuthenticator final : public Authenticator {
 public:
  // `on_admitted` is called with the peer that sent each valid token.
  TokenAuthenticator(Key key, metrics::Registry& registry, logging::Channel log,
                     std::function<void(std::string_view peer)> on_admitted);

  // Also accepts tokens signed by `keys`, which replace any earlier set of game keys.
  void SetGameKeys(std::shared_ptr<const GameKeys> keys);
  uint64_t keys_version() const override { return keys_version_; }

  absl::StatusOr<Caller> Identify(std::string_view authorization,
                                  absl::FunctionRef<std::string()> peer) const override;

 private:
  Key key_;
  mutable absl::Mutex mutex_;
  std::shared_ptr<const GameKeys> game_keys_ ABSL_GUARDED_BY(mutex_);
  std::atomic<uint64_t> keys_version_ = 0;
  CounterTable failures_;
  logging::Channel log_;
  std::function<void(std::string_view)> on_admitted_;
};

}  // namespace arbiter::auth

#endif  // ARBITER_SERVICES_AUTH_JWT_TOKEN_AUTHENTICATOR_H_
