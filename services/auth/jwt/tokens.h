// Signed tokens (JWTs). A service takes a caller's identity from nothing else.

#ifndef ARBITER_SERVICES_AUTH_JWT_TOKENS_H_
#define ARBITER_SERVICES_AUTH_JWT_TOKENS_H_

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "services/auth/caller.h"

namespace arbiter::auth {

// What is wrong with a token.
enum class Flaw : uint8_t { kMissing, kMalformed, kSignature, kExpired, kMisdirected };

// Any error is UNAUTHENTICATED, and never quotes the token.
struct Verdict {
  absl::StatusOr<Caller> caller;
  Flaw flaw{};

  static Verdict No(Flaw flaw, std::string_view why) {
    return {absl::UnauthenticatedError(why), flaw};
  }
};

// Signs and checks Arbiter's own tokens, with HS256. Thread-safe.
class Key {
 public:
  static constexpr size_t kMinBytes = 32;

  // Space around the secret, such as a file's last newline, is not part of it.
  static absl::StatusOr<Key> FromSecret(std::string_view secret);
  static std::string NewSecret();

  std::string Sign(const Caller& caller, std::chrono::seconds lifetime) const;

  // Takes the value of an `authorization` header.
  Verdict Verify(std::string_view authorization) const;

 private:
  explicit Key(std::string_view secret) : secret_(secret) {}

  std::string secret_;
};

}  // namespace arbiter::auth

#endif  // ARBITER_SERVICES_AUTH_JWT_TOKENS_H_
