// The claims of Arbiter's own tokens and of the game's, written as an issuer might get them wrong.

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "openssl/evp.h"
#include "openssl/hmac.h"
#include "services/auth/jwt/game_keys.h"
#include "services/auth/jwt/tokens.h"
#include "services/testing/statuses.h"

namespace arbiter::auth {
namespace {

using absl::StrCat;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointee;

constexpr std::string_view kSecret = "a secret that is long enough to use";

int64_t In(int64_t seconds) { return absl::ToUnixSeconds(absl::Now()) + seconds; }

// `claims` and `header` are members of JSON objects.
std::string Bearer(std::string_view claims, std::string_view header = R"("typ": "JWT")") {
  const std::string text =
      StrCat(absl::WebSafeBase64Escape(StrCat(R"({"alg": "HS256", )", header, "}")), ".",
             absl::WebSafeBase64Escape(StrCat(R"({"iss": "i", "aud": "a", )", claims, "}")));
  std::string signature(32, '\0');
  HMAC(EVP_sha256(), kSecret.data(), kSecret.size(),
       reinterpret_cast<const unsigned char*>(text.data()), text.size(),
       reinterpret_cast<unsigned char*>(signature.data()), nullptr);
  return StrCat("Bearer ", text, ".", absl::WebSafeBase64Escape(signature));
}

absl::StatusOr<Caller> AsGame(const std::string& authorization, GameKeys::Policy policy = {}) {
  policy.issuer = "i";
  policy.audience = "a";
  return GameKeys::Load({{"a.secret", std::string(kSecret)}}, policy)->Verify(authorization).caller;
}

std::vector<absl::StatusOr<Caller>> AsBoth(std::string_view claims,
                                           std::string_view header = R"("typ": "JWT")") {
  const std::string token = Bearer(StrCat(R"("sub": "ann", "role": "player", )", claims), header);
  return {Key::FromSecret(kSecret)->Verify(token).caller, AsGame(token)};
}

auto AllRefused(std::string_view why) {
  return testing::Each(test::FailsWith(absl::StatusCode::kUnauthenticated, why));
}

TEST(Claims, ADateInMillisecondsOrLargerIsRefusedAndNamed) {
  for (int64_t days = -30; days <= 30; ++days) {
    const int64_t date = In(days * 86'400) * 1000;
    EXPECT_THAT(AsBoth(StrCat(R"("exp": )", date)), AllRefused("exp is past the year 9999"));
    for (const char* name : {"nbf", "iat"}) {
      EXPECT_THAT(AsBoth(StrCat(R"("exp": )", In(60), ", \"", name, "\": ", date)),
                  AllRefused("not milliseconds"));
    }
  }
  for (const char* date : {"9223372036854775807", "18446744073709551616", "1e300"})
    EXPECT_THAT(AsBoth(StrCat(R"("exp": )", date)), AllRefused("past the year 9999"));
}

TEST(Claims, ADateThatIsNegativeOrNoNumberIsRefusedAndNamed) {
  for (const char* date :
       {"-1", "-9223372036854775808", "-1e300", R"("4102444800")", "null", "true", "[]"}) {
    EXPECT_THAT(AsBoth(StrCat(R"("exp": )", date)), AllRefused("exp must be a number"));
    for (const char* name : {"nbf", "iat"}) {
      EXPECT_THAT(AsBoth(StrCat(R"("exp": )", In(60), ", \"", name, "\": ", date)),
                  AllRefused(StrCat(name, " must be a number")));
    }
  }
}

TEST(Claims, FarAndFractionalDatesMeanWhatTheySay) {
  for (const char* date : {"9999999999", "20000000000", "253402300799"}) {
    for (const absl::StatusOr<Caller>& caller : AsBoth(StrCat(R"("exp": )", date)))
      EXPECT_GT(caller.value().expires_at,
                std::chrono::system_clock::now() + std::chrono::years(49));
    for (const char* name : {"nbf", "iat"}) {
      EXPECT_THAT(AsBoth(StrCat(R"("exp": )", In(60), ", \"", name, "\": ", date)),
                  AllRefused("not valid yet"));
    }
  }
  const int64_t soon = In(600);
  for (const absl::StatusOr<Caller>& caller :
       AsBoth(StrCat(R"("iat": 0.5, "exp": )", soon, ".5"))) {
    EXPECT_EQ(
        std::chrono::round<std::chrono::milliseconds>(caller.value().expires_at.time_since_epoch())
            .count(),
        soon * 1000 + 500);
  }
  EXPECT_THAT(AsBoth(StrCat(R"("exp": )", In(-2), ".9")), AllRefused("has expired"));
  EXPECT_THAT(AsBoth(R"("exp": 0)"), AllRefused("has expired"));
}

TEST(Claims, AnyCritHeaderIsRefused) {
  for (const char* header : {R"("crit": ["x"], "x": 1)", R"("crit": ["b64"], "b64": false)",
                             R"("crit": [])", R"("crit": null)"})
    EXPECT_THAT(AsBoth(StrCat(R"("exp": )", In(60)), header), AllRefused("crit"));
}

TEST(Claims, WorldsThatAreNoListAreRefused) {
  for (const char* worlds : {"null", "7", "{}", R"(["a", 7])"})
    EXPECT_THAT(AsBoth(StrCat(R"("exp": )", In(60), R"(, "worlds": )", worlds)),
                AllRefused("worlds has the wrong type"));
}

TEST(Claims, AnOperatorNamesTheSubjectAndTheWorlds) {
  const std::string token =
      Bearer(StrCat(R"("exp": )", In(60), R"(, "sub": "opaque", "worlds": ["*"],
      "steam": 76561198000000001, "custom:worlds": "pit, zone-* cave",
      "https://game.example/worlds": ["hall"], "realm_access": {"roles": ["yard"], "name": "ann"})"));
  const auto worlds = [&](const char* claim) {
    return AsGame(token, {.worlds_claim = claim}).value().worlds;
  };
  EXPECT_THAT(worlds("custom:worlds"), Pointee(ElementsAre("pit", "zone-*", "cave")));
  EXPECT_THAT(worlds("https://game.example/worlds"), Pointee(ElementsAre("hall")));
  EXPECT_THAT(worlds("realm_access.roles"), Pointee(ElementsAre("yard")));
  EXPECT_THAT(worlds("realm_access.absent"), Pointee(IsEmpty()));
  EXPECT_EQ(AsGame(token, {.subject_claim = "steam"}).value().subject, "76561198000000001");
  EXPECT_EQ(AsGame(token, {.subject_claim = "realm_access.name"}).value().subject, "ann");
  EXPECT_THAT(AsGame(token, {.subject_claim = "uid"}).status().message(),
              HasSubstr("uid is missing"));
}

TEST(Claims, OnlyAPlayerWithoutTheClaimGetsTheDefaultWorlds) {
  const GameKeys::Policy policy = {.allow_servers = true, .default_worlds = {"lobby"}};
  const std::string claims = StrCat(R"("sub": "ann", "exp": )", In(60));
  EXPECT_THAT(RequireWorld(AsGame(Bearer(claims)).value(), "lobby"),
              test::FailsWith(absl::StatusCode::kPermissionDenied, "--jwt-default-worlds"));
  EXPECT_THAT(AsGame(Bearer(claims), policy).value().worlds, Pointee(ElementsAre("lobby")));
  for (const char* more : {R"(, "worlds": [])", R"(, "role": "server")"})
    EXPECT_THAT(AsGame(Bearer(claims + more), policy).value().worlds, Pointee(IsEmpty()));
}

TEST(GameKeys, EachKeyThatCannotBeUsedIsNamedAndTheRestStay) {
  const auto modulus = [](size_t bytes) {
    return absl::WebSafeBase64Escape(std::string(bytes, '\xc3'));
  };
  const std::string set =
      StrCat(R"({"keys": [{"kty": "RSA", "kid": "weak", "e": "AQAB", "n": ")", modulus(128),
             R"("}, {"kty": "RSA", "e": "AQ", "n": ")", modulus(256),
             R"("}, 7, {"kty": "EC", "crv": "P-256"}, {"kty": "oct", "k": "?"}, {"kty": "OKP"},
      {"kty": "oct", "k": ")",
             absl::WebSafeBase64Escape(kSecret), R"("}]})");
  const auto keys =
      GameKeys::Load({{"empty.json", R"({"keys": []})"}, {"set.json", set}}, {"i", "a"});
  EXPECT_EQ(keys->size(), 1);
  EXPECT_THAT(keys->errors(),
              ElementsAre(HasSubstr("empty.json: there is no key"),
                          HasSubstr(R"(set.json: key 1, "weak": a public key must be)"),
                          HasSubstr("key 2: this public key's numbers"), HasSubstr("key 3"),
                          HasSubstr("key 4"), HasSubstr("key 5")));
  EXPECT_TRUE(keys->Verify(Bearer(StrCat(R"("sub": "ann", "exp": )", In(60)))).caller.ok());
}

}  // namespace
}  // namespace arbiter::auth
