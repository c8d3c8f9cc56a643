#include "services/auth/jwt/tokens.h"

#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/statuses.h"

namespace arbiter::auth {
namespace {

using std::chrono::hours;
using test::FailsWith;

Key NewKey() { return *Key::FromSecret(Key::NewSecret()); }

TEST(Key, ATokenCarriesItsRoleAndSubject) {
  const std::string secret = Key::NewSecret();
  const std::string token = Key::FromSecret(secret)->Sign({Role::kServer, "zone \"7\""}, hours(1));
  const absl::StatusOr<Caller> caller =
      Key::FromSecret(secret + "\r\n")->Verify("bearer " + token).caller;
  ASSERT_TRUE(caller.ok()) << caller.status();
  EXPECT_EQ(caller->role, Role::kServer);
  EXPECT_EQ(caller->subject, "zone \"7\"");
}

TEST(Key, RefusesEveryOtherToken) {
  const Key key = NewKey();
  const std::string unsigned_token = absl::StrCat(
      absl::WebSafeBase64Escape(R"({"alg":"none"})"), ".",
      absl::WebSafeBase64Escape(R"({"sub":"x","role":"admin","exp":99999999999})"), ".");
  const auto refused = [](std::string_view why) {
    return FailsWith(absl::StatusCode::kUnauthenticated, why);
  };
  EXPECT_THAT(key.Verify("").caller, refused("authorization: Bearer"));
  EXPECT_THAT(key.Verify("Bearer junk").caller, refused("well-formed"));
  EXPECT_THAT(key.Verify("Bearer " + unsigned_token).caller, refused("not signed"));
  EXPECT_THAT(key.Verify("Bearer " + NewKey().Sign({Role::kAdmin, "x"}, hours(1))).caller,
              refused("not signed"));
  EXPECT_THAT(key.Verify("Bearer " + key.Sign({Role::kAdmin, "x"}, hours(-1))).caller,
              refused("expired"));
}

TEST(Key, RefusesAShortSecret) {
  EXPECT_THAT(Key::FromSecret("password"),
              FailsWith(absl::StatusCode::kInvalidArgument, "at least 32"));
}

}  // namespace
}  // namespace arbiter::auth
