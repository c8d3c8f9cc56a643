#include "services/store/redis_address.h"

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::store {
namespace {

std::string Parse(std::string_view url) {
  const absl::StatusOr<RedisAddress> address = RedisAddress::Parse(url);
  if (!address.ok()) return std::string(address.status().message());
  return absl::StrCat(address->server.ToString(), "|", address->user, "|", address->password, "|",
                      address->database);
}

TEST(RedisAddress, ReadsEachForm) {
  EXPECT_EQ(Parse("redis://cache"), "cache:6379|||0");
  EXPECT_EQ(Parse("redis://[::1]:7000/3"), "[::1]:7000|||3");
  EXPECT_EQ(Parse("redis://:p%40ss%2F@cache/"), "cache:6379||p@ss/|0");
  EXPECT_EQ(Parse("redis://game:a:b@c@cache:1"), "cache:1|game|a:b@c|0");
}

TEST(RedisAddress, RefusesTheRestWithoutQuotingIt) {
  for (const char* url :
       {"cache:6379", "redis://", "redis://secret@cache", "redis://:secret%@cache",
        "redis://:secret@cache:70000", "redis://cache/x"}) {
    EXPECT_THAT(Parse(url), testing::AllOf(testing::StartsWith("expected redis://"),
                                           testing::Not(testing::HasSubstr("secret"))))
        << url;
  }
  EXPECT_THAT(Parse("rediss://cache"), testing::HasSubstr("TLS"));
}

}  // namespace
}  // namespace arbiter::store
