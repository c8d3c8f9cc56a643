#include "services/store/redis/redis_address.h"

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::store {
namespace {

std::string Parse(std::string_view url) {
  const absl::StatusOr<RedisAddress> address = RedisAddress::Parse(url);
  if (!address.ok()) return std::string(address.status().message());
  std::string text = absl::StrCat(static_cast<int>(address->form), address->tls ? " TLS" : "");
  for (const HostPort& server : address->servers) absl::StrAppend(&text, " ", server.ToString());
  return absl::StrCat(text, "|", address->service, "|", address->login.user, "|",
                      address->login.password, "|", address->database);
}

TEST(RedisAddress, ReadsEachForm) {
  EXPECT_EQ(Parse("redis://cache\n"), "0 cache:6379||||0");
  EXPECT_EQ(Parse("rediss://[::1]:7000/3"), "0 TLS [::1]:7000||||3");
  EXPECT_EQ(Parse("redis://:p%40ss%2F@cache/"), "0 cache:6379|||p@ss/|0");
  EXPECT_EQ(Parse("redis://game:a:b@c@cache:1"), "0 cache:1||game|a:b@c|0");
  EXPECT_EQ(Parse("redis+sentinel://:p@a, b:1/main/2"), "1 a:26379 b:1|main||p|2");
  EXPECT_EQ(Parse("rediss+cluster://a,[::1]:2"), "2 TLS a:6379 [::1]:2||||0");
}

TEST(RedisAddress, RefusesTheRestWithoutQuotingIt) {
  for (const char* url : {"cache:6379", "redis://", "redis://secret@cache",
                          "redis://:secret%@cache", "redis://:secret@cache:70000",
                          "redis://cache/x", "redis://a,b", "redis+sentinel://:secret@a",
                          "redis+cluster://a/1", "redis+cluster://a,", "redis+other://a"}) {
    EXPECT_THAT(Parse(url), testing::AllOf(testing::StartsWith("expected redis"),
                                           testing::Not(testing::HasSubstr("secret"))))
        << url;
  }
}

}  // namespace
}  // namespace arbiter::store
