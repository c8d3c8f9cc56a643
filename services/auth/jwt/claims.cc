#include "services/auth/jwt/claims.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/names.h"
#include "google/protobuf/json/json.h"
#include "protocol/interest.h"

namespace arbiter::auth {
namespace {

using Seconds = std::chrono::duration<double>;
using Worlds = std::vector<std::string>;
using std::chrono::system_clock;

constexpr std::string_view kScheme = "Bearer ";
constexpr size_t kLongestToken = 8192;
// The end of the year 9999, which some issuers write for "never". Any date since 1978 exceeds this
// if it is written in milliseconds.
constexpr Seconds kLatestDate(253'402'300'800);
// A token's lifetime is capped at this, so that the system clock can represent its expiry.
constexpr Seconds kLongestLife = std::chrono::years(50);
// Allows for the issuer's clock being ahead. The expiry time gets no leeway.
constexpr Seconds kLeeway(30);

// `name` is a claim's name, or else a dotted path into a claim. Null if there is no such claim.
picojson::value Find(const picojson::object& claims, std::string_view name) {
  if (const auto found = claims.find(std::string(name)); found != claims.end())
    return found->second;
  for (size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
    const auto outer = claims.find(std::string(name.substr(0, dot)));
    if (outer != claims.end() && outer->second.is<picojson::object>())
      return Find(outer->second.get<picojson::object>(), name.substr(dot + 1));
  }
  return {};
}

absl::Status Faulty(std::string_view claim, std::string_view why) {
  return absl::UnauthenticatedError(absl::StrCat("the token's claim ", claim, " ", why));
}

// Returns seconds since 1970, or 0 if the claim is absent.
absl::StatusOr<Seconds> DateOf(const picojson::object& claims, const std::string& name) {
  const auto found = claims.find(name);
  if (found == claims.end()) return Seconds(0);
  const picojson::value claim = found->second;  // Reading an integer as a double changes it.
  if (!claim.is<double>() || claim.get<double>() < 0)
    return Faulty(name, "must be a number of seconds since 1970");
  const Seconds date(claim.get<double>());
  if (date > kLatestDate)
    return Faulty(name, "is past the year 9999; give it in seconds since 1970, not milliseconds");
  return date;
}

absl::StatusOr<std::string> SubjectOf(const picojson::value& claim, std::string_view name,
                                      Role role) {
  if (claim.is<picojson::null>()) return Faulty(name, "is missing, and must say who it is for");
  if (!claim.is<std::string>() && !claim.is<int64_t>())
    return Faulty(name, "has the wrong type; it must be text or a whole number");
  std::string subject = claim.to_str();
  if (role == Role::kPlayer && !CheckId("sub", subject).ok())
    return Faulty(name, "is 1 to 128 bytes without control characters, for a player");
  return subject;
}

// Some login services have only string claims, so a string is also accepted as a list.
absl::StatusOr<std::shared_ptr<const Worlds>> WorldsOf(const picojson::value& claim,
                                                       std::string_view name) {
  if (claim.is<picojson::null>()) return nullptr;
  auto worlds = std::make_shared<Worlds>();
  if (claim.is<std::string>()) {
    *worlds = absl::StrSplit(claim.get<std::string>(), absl::ByAnyChar(", "), absl::SkipEmpty());
    return worlds;
  }
  const auto is_text = [](const picojson::value& each) { return each.is<std::string>(); };
  if (!claim.is<picojson::array>() || !std::ranges::all_of(claim.get<picojson::array>(), is_text))
    return Faulty(name, "has the wrong type; it must be a list of world IDs");
  for (const picojson::value& world : claim.get<picojson::array>())
    worlds->push_back(world.get<std::string>());
  return worlds;
}

// A claim that is not understood must not leave its holder free to see everything. Some login
// services have only string claims, so a string can hold the JSON.
absl::StatusOr<std::shared_ptr<const v1::Interest>> InterestOf(const picojson::object& claims) {
  const auto claim = claims.find("interest");
  if (claim == claims.end()) return nullptr;
  auto interest = std::make_shared<v1::Interest>();
  const picojson::value& value = claim->second;
  const bool is_object = value.is<picojson::object>();
  if ((!is_object && !value.is<std::string>()) ||
      !google::protobuf::json::JsonStringToMessage(is_object ? value.serialize() : value.to_str(),
                                                   interest.get())
           .ok() ||
      !CheckInterest(*interest).ok())
    return Faulty("interest", R"(must be an interest, such as {"around": "hero", "radius": 50})");
  return interest;
}

// Returns an error if a claim is malformed.
absl::StatusOr<Verdict> ReadClaims(const picojson::object& claims, Role role,
                                   const ClaimNames& names) {
  if (!claims.contains("exp")) return Faulty("exp", "is missing, and must say when it expires");
  ABSL_ASSIGN_OR_RETURN(const Seconds expiry, DateOf(claims, "exp"));
  ABSL_ASSIGN_OR_RETURN(const Seconds start, DateOf(claims, "nbf"));
  ABSL_ASSIGN_OR_RETURN(const Seconds issue, DateOf(claims, "iat"));
  const Seconds now = system_clock::now().time_since_epoch();
  if (expiry <= now) return Verdict::No(Flaw::kExpired, "the token has expired");
  if (std::max(start, issue) > now + kLeeway) {
    return Verdict::No(Flaw::kExpired,
                       "the token is not valid yet: its nbf or iat is in the future");
  }
  Caller caller{.role = role,
                .expires_at = system_clock::time_point(std::chrono::floor<system_clock::duration>(
                    std::min(expiry, now + kLongestLife)))};
  ABSL_ASSIGN_OR_RETURN(caller.subject,
                        SubjectOf(Find(claims, names.subject), names.subject, role));
  ABSL_ASSIGN_OR_RETURN(caller.worlds, WorldsOf(Find(claims, names.worlds), names.worlds));
  // A null claim must not count as absent, since an absent claim gives a server every world.
  if (caller.worlds == nullptr && claims.contains(std::string(names.worlds)))
    return Faulty(names.worlds, "has the wrong type; it must be a list of world IDs");
  ABSL_ASSIGN_OR_RETURN(caller.interest, InterestOf(claims));
  return Verdict{std::move(caller)};
}

}  // namespace

Verifier NewVerifier() {
  Verifier verifier = jwt::verify();
  for (const char* date : {"exp", "nbf", "iat"})
    verifier.with_claim(date, Verifier::verify_check_fn_t([](const auto&, std::error_code&) {}));
  return verifier;
}

Verdict Examine(std::string_view authorization, absl::FunctionRef<Verdict(const Jwt&)> check) {
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) {
    return Verdict::No(
        Flaw::kMissing,
        "send the header \"authorization: Bearer TOKEN\"; `arbiter token` prints one");
  }
  if (authorization.size() > kLongestToken)
    return Verdict::No(Flaw::kMalformed, "a token has at most 8 KiB");
  try {
    const Jwt token =
        jwt::decode(std::string(absl::StripAsciiWhitespace(authorization.substr(kScheme.size()))));
    // RFC 7515 has a token refused unless every extension that it lists is understood.
    if (token.has_header_claim("crit")) {
      return Verdict::No(Flaw::kMalformed,
                         "the token's header has crit, and this service knows no extension");
    }
    return check(token);
  } catch (const std::exception&) {
    return Verdict::No(Flaw::kMalformed,
                       "the token is not a well-formed JWT, or a claim has the wrong type");
  }
}

Verdict CallerOf(const Jwt& token, std::error_code error, std::optional<Role> role,
                 const ClaimNames& names) {
  using enum jwt::error::token_verification_error;
  if (error == missing_claim || error == claim_value_missmatch || error == audience_missmatch ||
      error == claim_type_missmatch)
    return Verdict::No(Flaw::kMisdirected,
                       "the token's iss or aud is not the one that this service expects");
  if (error)
    return Verdict::No(Flaw::kSignature,
                       "the token was not signed with a key that this service has");
  if (!role) return Verdict::No(Flaw::kMalformed, "a token needs a known role");
  absl::StatusOr<Verdict> verdict = ReadClaims(token.get_payload_json(), *role, names);
  return verdict.ok() ? *std::move(verdict) : Verdict{verdict.status(), Flaw::kMalformed};
}

std::optional<Role> RoleClaim(const Jwt& token) {
  const bool has_text = token.has_payload_claim("role") &&
                        token.get_payload_claim("role").get_type() == jwt::json::type::string;
  return has_text ? RoleNamed(token.get_payload_claim("role").as_string()) : std::nullopt;
}

}  // namespace arbiter::auth
