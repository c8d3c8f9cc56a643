#include "services/auth/jwt/token_authenticator.h"

#include <memory>
#include <utility>

namespace arbiter::auth {

TokenAuthenticator::TokenAuthenticator(Key key, metrics::Registry& registry, logging::Channel log,
                                       std::function<void(std::string_view)> on_admitted)
    : key_(std::move(key)),
      failures_(registry, "arbiter_authentication_failures_total",
                "Calls without a valid token, by what was wrong with it.",
                {"cause",
                 {{static_cast<int>(Flaw::kMissing), "missing"},
                  {static_cast<int>(Flaw::kMalformed), "malformed"},
                  {static_cast<int>(Flaw::kSignature), "signature"},
                  {static_cast<int>(Flaw::kExpired), "expired"},
                  {static_cast<int>(Flaw::kMisdirected), "issuer_or_audience"}}}),
      log_(log),
      on_admitted_(std::move(on_admitted)) {}

void TokenAuthenticator::SetGameKeys(std::shared_ptr<const GameKeys> keys) {
  const absl::MutexLock lock(mutex_);
  game_keys_ = std::move(keys);
  ++keys_version_;
}

absl::StatusOr<Caller> TokenAuthenticator::Identify(std::string_view authorization,
                                                    absl::FunctionRef<std::string()> peer) const {
  Verdict verdict = key_.Verify(authorization);
  if (!verdict.caller.ok() && verdict.flaw == Flaw::kSignature) {
    absl::ReleasableMutexLock lock(mutex_);
    const std::shared_ptr<const GameKeys> keys = game_keys_;
    lock.Release();
    if (keys != nullptr) verdict = keys->Verify(authorization);
  }
  if (verdict.caller.ok()) {
    on_admitted_(peer());
    return std::move(verdict.caller);
  }
  failures_.Increment(static_cast<int>(verdict.flaw));
  log_.WriteRateLimited(Level::kWarning, "authentication failed",
                        {{"peer", peer()}, {"error", verdict.caller.status().message()}});
  return std::move(verdict.caller);
}

}  // namespace arbiter::auth
