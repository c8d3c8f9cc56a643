// Redis as operators set it up: TLS, users, durability levels, and the mistakes that they make.

#include <chrono>
#include <csignal>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/runtime/posix/loopback.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/redis_group.h"
#include "tests/harness/services.h"
#include "tests/ops/authority.h"

namespace arbiter::test {
namespace {

using absl::StatusCode;
using testing::AllOf;
using testing::FieldsAre;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;
using Words = std::vector<std::string>;

constexpr std::string_view kHit = "apply { effect: 'AttackDamage' target: 'orc' }";

Words ResolverCommand(const std::string& url, const Words& flags = {}) {
  Words command = {absl::StrCat("ARBITER_KEY=", kSecret),
                   "arbiter",
                   "resolver",
                   "--redis",
                   url,
                   "--listen=127.0.0.1:0",
                   "--metrics-listen=127.0.0.1:0"};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

struct Stack {
  Stack(const std::string& url, const Words& flags)
      : resolver(Service::Resolver(url, flags)),
        gateway(Service::Gateway(url, resolver.address(), flags)) {
    caller.CreateArena("w", v1::CLOCK_MANUAL);
  }

  void ExpectAHitIsSeen() const {
    Watcher watcher(caller, "worlds: 'w'");
    watcher.Next();
    watcher.UntilCompletionOf(caller.Execute("w", kHit).value());
    EXPECT_EQ(caller.Number("w", "orc.Health"), 170);
    for (const Service* service : {&resolver, &gateway})
      EXPECT_EQ(service->Metric(R"(arbiter_redis_errors_total{cause="other"})"), 0);
  }

  Service resolver;
  Service gateway;
  Caller caller{gateway.address(), Token("admin")};
};

class RedisTlsTest : public testing::Test {
 protected:
  RedisTlsTest() {
    for (const auto& [name, text] : Authority().Issue("localhost", "serverAuth,clientAuth"))
      WriteFile(folder_ / name, text);
  }

  Words ServerFlags() const {
    return {"--tls-port",         port_,
            "--tls-cert-file",    folder_ / "tls.crt",
            "--tls-key-file",     folder_ / "tls.key",
            "--tls-ca-cert-file", folder_ / "ca.crt"};
  }
  // By default, Redis asks for a certificate too.
  Words ClientFlags() const {
    return {"--redis-tls-authority", folder_ / "ca.crt", "--redis-tls-certificate",
            folder_ / "tls.crt",     "--redis-tls-key",  folder_ / "tls.key"};
  }

  std::filesystem::path folder_ = NewFolder();
  std::string port_ = absl::StrCat(*FindFreePort());
};

TEST_F(RedisTlsTest, TheNameAndTheAuthorityAreChecked) {
  const RedisServer redis(ServerFlags());
  Stack("rediss://localhost:" + port_, ClientFlags()).ExpectAHitIsSeen();

  Process(ResolverCommand("rediss://127.0.0.1:" + port_, ClientFlags()))
      .Await("not good for 127.0.0.1: IP address mismatch");
  Process(ResolverCommand("rediss://localhost:" + port_))
      .Await("certificate is not good for localhost");
  Words named = ClientFlags();
  named.emplace_back("--redis-tls-name=elsewhere");
  Process(ResolverCommand("rediss://localhost:" + port_, named))
      .Await("not good for elsewhere: hostname mismatch");
  named.back() = "--redis-tls-name=localhost";
  EXPECT_TRUE(Service::Resolver("rediss://127.0.0.1:" + port_, named).ready());
}

TEST_F(RedisTlsTest, AClusterThatGivesAddressesIsCheckedAgainstTheNameInTheUrl) {
  Words flags = ServerFlags();
  flags.insert(flags.end(), {"--tls-cluster", "yes", "--cluster-announce-ip", "127.0.0.1"});
  RedisCluster cluster(1, /*replicas=*/false, flags);
  // The rule that the manual gives.
  ASSERT_EQ(cluster.PrimaryOf("").Command({"ACL", "SETUSER", "game", "on", ">word", "~mine:*",
                                           "&mine:*", "+@all", "-@dangerous", "+info"}),
            "OK");
  flags = ClientFlags();
  flags.emplace_back("--redis-prefix=mine");
  Stack("rediss+cluster://game:word@localhost:" + port_, flags).ExpectAHitIsSeen();
}

TEST(RedisSetups, AMistakeStopsAServiceAndIsNamed) {
  const RedisServer single;
  const RedisServer forgetful({"--appendonly", "no"});
  const RedisServer unsynced({"--appendfsync", "no"});
  const RedisServer sentinel({"--sentinel"});
  RedisCluster cluster(1, /*replicas=*/false);
  const std::vector<std::pair<Words, std::string>> mistakes = {
      {ResolverCommand(cluster.PrimaryOf("").url()), "use redis+cluster://"},
      {ResolverCommand(sentinel.url()), "use redis+sentinel://"},
      {ResolverCommand(forgetful.url()), "has no replica and no append-only file"},
      {ResolverCommand(unsynced.url()), "accept the risk with --durability primary"},
      {ResolverCommand(unsynced.url(), {"--durability=disk"}), "has appendfsync no"},
      {ResolverCommand(forgetful.url(), {"--durability=disk"}), "has no append-only file"},
      {ResolverCommand(single.url(), {"--durability=primary", "--durability-replicas=2"}),
       "needs --durability replicas"},
      {ResolverCommand(single.url(), {"--redis-tls-name=cache"}), "does not start with rediss"},
      {ResolverCommand("rediss://127.0.0.1:1", {"--redis-tls-authority=missing.crt"}),
       "cannot use missing.crt"}};
  for (const auto& [command, cause] : mistakes)
    EXPECT_THAT(RunToEnd(command), FieldsAre(1, HasSubstr(cause)));

  EXPECT_EQ(forgetful.Key("*"), "");
  EXPECT_TRUE(Service::Resolver(forgetful, {"--durability=primary"}).ready());

  // These may yet come right.
  Process(ResolverCommand(single.url(), {"--redis-user=nobody"})).Await("WRONGPASS");
  Process(ResolverCommand(absl::StrCat("redis+cluster://127.0.0.1:", single.port())))
      .Await("cluster support disabled");
  Process(ResolverCommand(absl::StrCat("redis+sentinel://127.0.0.1:", sentinel.port(), "/typo")))
      .Await("no service named typo");
}

TEST(RedisSetups, WithoutItsReplicaAnOutcomeIsUnknownUntilARetrySettlesIt) {
  RedisCluster redis(1, /*replicas=*/true);
  RedisServer& replica = redis.ReplicaOf(redis.PrimaryOf(""));
  const Stack stack(redis.url(), {"--durability=replicas", "--redis-timeout=1s"});
  replica.Kill();
  // The second is a repeat, which commits nothing, and must wait all the same.
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT(stack.caller.Execute("w", kHit, "key"),
                FailsWith(StatusCode::kUnavailable,
                          "the outcome is unknown: Redis took the write, but 0 of 1 replicas"));
  }
  EXPECT_EQ(stack.caller.Number("w", "orc.Health"), 170);
  EXPECT_GE(stack.resolver.Metric(R"(arbiter_redis_errors_total{cause="durability"})"), 2);

  replica.Start();
  absl::StatusOr<v1::Outcome> settled;
  ASSERT_TRUE(Eventually([&] { return (settled = stack.caller.Execute("w", kHit, "key")).ok(); }));
  EXPECT_THAT(*settled, Has("accepted: true repeat: true"));
  EXPECT_EQ(stack.caller.Number("w", "orc.Health"), 170);
}

TEST(RedisSetups, EveryPrimaryOfAClusterMustReachALevel) {
  RedisCluster cluster(2, /*replicas=*/false);
  const RedisServer& other =
      cluster.PrimaryOf(&cluster.PrimaryOf("a") == &cluster.PrimaryOf("arbiter:meta") ? "b" : "a");
  ASSERT_NE(&other, &cluster.PrimaryOf("arbiter:meta"));
  other.Command({"CONFIG", "SET", "appendonly", "no"});
  EXPECT_THAT(RunToEnd(ResolverCommand(cluster.url())),
              FieldsAre(1, HasSubstr(absl::StrCat(other.port(), " has no replica and"))));
}

TEST(RedisSetups, ServicesWhoseRedisIsEmptiedStopServingAndSayWhy) {
  const RedisServer redis;
  Stack stack(redis.url(), {});
  redis.Command({"FLUSHALL"});
  for (Service* service : {&stack.resolver, &stack.gateway}) {
    service->process().Await("Redis has been emptied");
    EXPECT_THAT(service->Get("/readyz"), AllOf(HasSubstr("503"), HasSubstr("has been emptied")));
    EXPECT_EQ(service->Metric("arbiter_store_emptied_total"), 1);
    EXPECT_EQ(service->Metric("arbiter_store_rollbacks_total"), 0);
  }
  EXPECT_THAT(stack.caller.Execute("w", kHit), FailsWith(StatusCode::kUnavailable, "emptied"));
  EXPECT_EQ(redis.Key("*:meta"), "");
}

TEST(RedisSetups, ServicesRefuseCallsWhileRedisMayEvictAndReportItsMemory) {
  const RedisServer redis;
  const Stack stack(redis.url(), {});
  EXPECT_EQ(stack.gateway.Metric("arbiter_redis_memory_used_ratio"), 0);
  redis.Command({"CONFIG", "SET", "maxmemory", "100mb", "maxmemory-policy", "volatile-lru"});
  // A new connection must not stop the process either.
  redis.Command({"CLIENT", "KILL", "TYPE", "normal"});
  for (const Service* service : {&stack.resolver, &stack.gateway}) {
    ASSERT_TRUE(Eventually([&] {
      return absl::StrContains(service->Get("/readyz"), "has maxmemory-policy volatile-lru");
    }));
    EXPECT_EQ(service->Metric("arbiter_redis_evicting"), 1);
    EXPECT_THAT(service->Metric("arbiter_redis_memory_used_ratio"), AllOf(Gt(0.001), Lt(0.5)));
  }
  EXPECT_THAT(stack.caller.Execute("w", kHit), FailsWith(StatusCode::kUnavailable, "noeviction"));

  redis.Command({"CONFIG", "SET", "maxmemory-policy", "noeviction"});
  ASSERT_TRUE(Eventually([&] { return stack.resolver.ready() && stack.gateway.ready(); }));
  EXPECT_EQ(stack.gateway.Metric("arbiter_redis_evicting"), 0);
  stack.ExpectAHitIsSeen();
}

TEST(RedisSetups, AWatchedWorldOutlivesAnOutageAndExpiresOnceItIsLeft) {
  RedisServer redis;
  Stack stack(redis.url(), {});
  ASSERT_THAT(stack.caller.Call(&Stub::CreateWorld,
                                "world: 'brief' pack: 'arena' expire_after { seconds: 10 }"),
              Succeeds());
  std::optional<Watcher> watcher(std::in_place, stack.caller, "worlds: 'brief'");
  watcher->Next();
  redis.Kill();
  std::this_thread::sleep_for(std::chrono::seconds(12));  // Longer than the world may go unused.
  // With the gateway held back, the resolver is sure to get to the world before its watcher does.
  stack.gateway.process().Signal(SIGSTOP);
  const double commits = stack.resolver.Metric("arbiter_commits_total");
  redis.Start();
  EXPECT_TRUE(Eventually([&] { return stack.resolver.Metric("arbiter_commits_total") > commits; }));
  stack.gateway.process().Signal(SIGCONT);
  ASSERT_TRUE(Eventually([&] { return stack.gateway.ready(); }));
  EXPECT_THAT(stack.caller.Call(&Stub::GetWorld, "world: 'brief'"), Succeeds());

  watcher.reset();
  stack.resolver.process().Await(R"(world expired.*world\W+brief)");
  EXPECT_EQ(stack.resolver.Metric("arbiter_world_expiries_total"), 1);
}

TEST(RedisSetups, ADamagedWorldTakesOutOnlyItself) {
  const RedisServer redis;
  Stack stack(redis.url(), {});
  stack.caller.CreateArena("damaged", v1::CLOCK_MANUAL);
  redis.Command(
      {"HSET", redis.Key("*:world:damaged"), "e:1", "\xff\xff", "version", "9-0000000000000000"});
  EXPECT_THAT(stack.caller.Execute("damaged", kHit),
              FailsWith(StatusCode::kDataLoss, "is damaged"));
  stack.resolver.process().Await(R"(world does not load.*world\W+damaged)");
  EXPECT_GE(stack.resolver.Metric("arbiter_world_load_failures_total"), 1);
  stack.ExpectAHitIsSeen();
  redis.Command({"SET", redis.Key("*:world:damaged"), "text"});
  EXPECT_THAT(stack.caller.Execute("damaged", kHit),
              FailsWith(StatusCode::kDataLoss, "another type"));
}

}  // namespace
}  // namespace arbiter::test
