// What every token has in common, whoever signed it. Only this folder includes it, since jwt-cpp is
// slow to compile.

#ifndef ARBITER_SERVICES_AUTH_JWT_CLAIMS_H_
#define ARBITER_SERVICES_AUTH_JWT_CLAIMS_H_

#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "jwt-cpp/jwt.h"
#include "services/auth/jwt/tokens.h"

namespace arbiter::auth {

using Jwt = jwt::decoded_jwt<jwt::traits::kazuho_picojson>;
using Verifier = decltype(jwt::verify());

struct ClaimNames {
  std::string_view subject = "sub";
  std::string_view worlds = "worlds";
};

// The verifier leaves `exp`, `nbf` and `iat` to CallerOf: jwt-cpp overflows on dates past 2262.
Verifier NewVerifier();

// Decodes the token in an `authorization` header and passes it to `check`. `check` may throw, as
// jwt-cpp does for a claim of the wrong type.
Verdict Examine(std::string_view authorization, absl::FunctionRef<Verdict(const Jwt&)> check);

// The caller that a token names, if verification gave no `error` and the token is currently valid.
Verdict CallerOf(const Jwt& token, std::error_code error, std::optional<Role> role,
                 const ClaimNames& names = {});

std::optional<Role> RoleClaim(const Jwt& token);

}  // namespace arbiter::auth

#endif  // ARBITER_SERVICES_AUTH_JWT_CLAIMS_H_
