#include "services/auth/jwt/tokens.h"

#include <array>
#include <exception>
#include <sstream>
#include <system_error>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "openssl/rand.h"
#include "services/auth/jwt/claims.h"
#include "services/runtime/json.h"

namespace arbiter::auth {

absl::StatusOr<Key> Key::FromSecret(std::string_view secret) {
  secret = absl::StripAsciiWhitespace(secret);
  if (secret.size() >= kMinBytes) return Key(secret);
  return absl::InvalidArgumentError(absl::StrCat("the key has ", secret.size(),
                                                 " bytes and needs at least ", kMinBytes,
                                                 "; make one with: openssl rand -hex 32"));
}

std::string Key::NewSecret() {
  std::array<unsigned char, kMinBytes> bytes{};
  CHECK_EQ(RAND_bytes(bytes.data(), bytes.size()), 1);
  return absl::BytesToHexString(std::string(bytes.begin(), bytes.end()));
}

std::string Key::Sign(const Caller& caller, std::chrono::seconds lifetime) const {
  auto token = jwt::create()
                   .set_type("JWT")
                   .set_subject(caller.subject)
                   .set_payload_claim("role", jwt::claim(std::string(NameOf(caller.role))))
                   .set_expires_at(std::chrono::system_clock::now() + lifetime);
  if (caller.worlds != nullptr)
    token.set_payload_claim("worlds", jwt::claim(caller.worlds->begin(), caller.worlds->end()));
  if (caller.interest != nullptr) {
    jwt::claim interest;
    std::istringstream json(ToJson(*caller.interest).value_or(""));
    json >> interest;
    token.set_payload_claim("interest", interest);
  }
  return token.sign(jwt::algorithm::hs256(secret_));
}

Verdict Key::Verify(std::string_view authorization) const {
  return Examine(authorization, [&](const Jwt& token) {
    std::error_code error;
    NewVerifier().allow_algorithm(jwt::algorithm::hs256(secret_)).verify(token, error);
    return CallerOf(token, error, RoleClaim(token));
  });
}

}  // namespace arbiter::auth
