#include "services/auth/tokens.h"

#include <array>
#include <exception>
#include <sstream>
#include <system_error>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "common/names.h"
#include "openssl/rand.h"
#include "services/auth/claims.h"
#include "services/runtime/json.h"

namespace arbiter::auth {
namespace {

constexpr auto kRoleNames =
    std::to_array<std::string_view>({"admin", "server", "player", "gateway"});

}  // namespace

std::string_view NameOf(Role role) { return kRoleNames[static_cast<size_t>(role)]; }

std::optional<Role> RoleNamed(std::string_view name) {
  const auto* found = absl::c_find(kRoleNames, name);
  if (found == kRoleNames.end()) return std::nullopt;
  return static_cast<Role>(found - kRoleNames.begin());
}

absl::Status RequireRole(const Caller& caller, std::initializer_list<Role> roles) {
  if (absl::c_linear_search(roles, caller.role)) return absl::OkStatus();
  const std::string needed =
      absl::StrJoin(roles, " or ", [](std::string* out, Role role) { *out += NameOf(role); });
  return absl::PermissionDeniedError(absl::StrCat("this call needs the role ", needed,
                                                  ", and the token has ", NameOf(caller.role)));
}

absl::Status RequireWorld(const Caller& caller, std::string_view world) {
  const auto covers = [&](std::string_view pattern) {
    return pattern == world || (absl::ConsumeSuffix(&pattern, "*") && world.starts_with(pattern));
  };
  if (caller.worlds == nullptr ? caller.role != Role::kPlayer
                               : absl::c_any_of(*caller.worlds, covers))
    return absl::OkStatus();
  const bool has_none = caller.worlds == nullptr || caller.worlds->empty();
  return absl::PermissionDeniedError(absl::StrCat(
      "world: ", Quoted(world), " is not in the token's claim worlds",
      has_none ? ", which is empty or missing. For a login service's tokens, give the gateway "
                 "--jwt-worlds-claim or --jwt-default-worlds"
               : ""));
}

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
