// Gateways, resolvers and Redis as separate processes, killed, frozen and set against each other.

#include <algorithm>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

using absl::StatusCode;
using testing::Contains;
using testing::HasSubstr;

class FailoverTest : public testing::Test {
 protected:
  // The sequence number of the world's last commit, straight from Redis.
  int CommitsOf(const std::string& world) const {
    const std::string version = redis_.Command({"HGET", redis_.Key("*:world:" + world), "version"});
    return std::stoi(FindAll(version, "([0-9]+)-").at(0));
  }

  RedisServer redis_;
  const std::string token_ = Token("admin");
};

TEST_F(FailoverTest, AResolverKilledDuringTheWindUpIsReplacedAndTheHitLandsOnce) {
  // The wind-up is 400 ms. On a machine too busy to kill within that, the attempt shows nothing.
  for (int attempt = 0; attempt < 10; ++attempt) {
    const std::string world = absl::StrCat("w", attempt);
    Service doomed = Service::Resolver(redis_);
    const Service gateway = Service::Gateway(redis_, doomed.address());
    const Caller caller(gateway.address(), token_);
    caller.CreateArena(world, v1::CLOCK_REAL_TIME);
    Watcher watcher(caller, absl::StrCat("worlds: '", world, "'"));
    watcher.Next();
    const v1::Outcome cast = caller.Execute(world, kSkill).value();
    doomed.process().Stop(SIGKILL);
    if (CommitsOf(world) != 3) continue;

    // The gateway has never heard of this one, so only its own sweep can find the timer.
    const Service successor = Service::Resolver(redis_);
    std::vector<v1::Event> events = watcher.UntilCompletionOf(cast);
    const Service second_gateway = Service::Gateway(redis_, successor.address());
    const Caller second(second_gateway.address(), token_);
    std::ranges::move(
        watcher.UntilCompletionOf(second.Execute(world, "despawn { entity: 'hero' }").value()),
        std::back_inserter(events));

    EXPECT_THAT(events,
                Contains(Has("entity: 'orc' attribute_changed { attribute: 'Health' }")).Times(1));
    EXPECT_THAT(events, Contains(Has(absl::StrCat("time_us: ", cast.time_us() + 400'000,
                                                  " attribute_changed { current: 87.5 }"))));
    EXPECT_THAT(events,
                Contains(Has(absl::StrCat("request_id: '", cast.request_id(), "' completion {}")))
                    .Times(1));
    EXPECT_THAT(events, Contains(Has(absl::StrCat("request_id: '", cast.request_id(),
                                                  "' completion { ending: ENDING_COMPLETED }"))));
    EXPECT_EQ(second.Number(world, "orc.Health"), 87.5);
    return;
  }
  FAIL() << "no resolver was killed during the wind-up";
}

TEST_F(FailoverTest, OneKeyThroughTwoGatewaysPaysOnce) {
  const Service resolver = Service::Resolver(redis_);
  const Service left = Service::Gateway(redis_, resolver.address());
  const Service right = Service::Gateway(redis_, resolver.address());
  const Caller one(left.address(), token_);
  const Caller other(right.address(), token_);
  one.CreateArena("w", v1::CLOCK_MANUAL);

  auto racing =
      std::async(std::launch::async, [&] { return other.Execute("w", kSkill, "cast-1").value(); });
  const v1::Outcome first = one.Execute("w", kSkill, "cast-1").value();
  const v1::Outcome second = racing.get();
  EXPECT_TRUE(first.accepted() && second.accepted());
  EXPECT_EQ(first.request_id(), second.request_id());
  EXPECT_NE(first.repeat(), second.repeat());

  // Past the cooldown, only the key stands between this and a second payment.
  one.Execute("w", "advance { by { seconds: 5 } }").value();
  EXPECT_THAT(other.Execute("w", kSkill, "cast-1").value(),
              Has("repeat: true completion { ending: ENDING_COMPLETED }"));
  EXPECT_EQ(one.Number("w", "hero.SkillEnergy"), 60);
}

TEST_F(FailoverTest, TwoResolversThatBothHoldTheLeaseAcceptOneOfAHundredCasts) {
  // The first will not renew for hours, so it never learns that its leases were wiped.
  const Service first = Service::Resolver(redis_, {"--lease", "24h"});
  redis_.Command({"DEL", redis_.Key("*:members"), redis_.Key("*:holders")});
  const Service second = Service::Resolver(redis_, {"--lease", "24h"});
  ASSERT_EQ(first.Metric("arbiter_leased_partitions"), 64);
  ASSERT_EQ(second.Metric("arbiter_leased_partitions"), 64);
  const Service left = Service::Gateway(redis_, first.address());
  const Service right = Service::Gateway(redis_, second.address());
  const Caller one(left.address(), token_);
  const Caller other(right.address(), token_);

  // With no cooldown and any number of runs, the cost alone limits it.
  ASSERT_THAT(one.Call(&Stub::PublishPack, R"(name: "p" files { path: "p.yaml" text:
      "{attribute_sets: {S: {Energy: 40}}, abilities: {Skill: {instancing: per_execution, cost: {Energy: 40}}}}" })"),
              Succeeds());
  ASSERT_THAT(one.Call(&Stub::CreateWorld, "world: 'w' pack: 'p'"), Succeeds());
  one.Execute("w", "spawn { entity: 'hero' attribute_sets: 'S' abilities { ability: 'Skill' } }")
      .value();
  ASSERT_EQ(other.Number("w", "hero.Energy"), 40);  // Now both have it in their caches.

  std::vector<std::future<v1::Outcome>> casts;
  casts.reserve(100);
  for (int i = 0; i < 100; ++i) {
    casts.push_back(std::async(std::launch::async, [&, i] {
      absl::StatusOr<v1::Outcome> outcome;
      CHECK(Eventually([&] {
        return (outcome = (i % 2 == 0 ? one : other).Execute("w", kSkill, absl::StrCat(i))).ok();
      }));
      return *outcome;
    }));
  }
  std::vector<v1::Outcome> outcomes;
  std::ranges::transform(casts, std::back_inserter(outcomes),
                         [](auto& cast) { return cast.get(); });
  EXPECT_THAT(outcomes, Contains(Has("accepted: true")).Times(1));
  EXPECT_THAT(outcomes, Contains(Has("refusal { reason: REASON_COST }")).Times(99));
  EXPECT_EQ(one.Number("w", "hero.Energy"), 0);
  EXPECT_GE(first.Metric("arbiter_conflicts_total") + second.Metric("arbiter_conflicts_total"), 1);
}

TEST_F(FailoverTest, WorldsSpreadOverResolversAndOutliveEach) {
  Service stopped = Service::Resolver(redis_);
  Service frozen = Service::Resolver(redis_);
  const Service last = Service::Resolver(redis_);
  const Service gateway = Service::Gateway(
      redis_, absl::StrCat(stopped.address(), ",", frozen.address(), ",", last.address()));
  ASSERT_TRUE(Eventually([&] {
    return last.Metric("arbiter_leased_partitions") >= 21 &&
           frozen.Metric("arbiter_leased_partitions") >= 21;
  }));
  const Caller caller(gateway.address(), token_);
  constexpr int kWorlds = 20;
  for (int i = 0; i < kWorlds; ++i) caller.CreateArena(absl::StrCat(i), v1::CLOCK_MANUAL);
  for (const Service* resolver : {&std::as_const(stopped), &std::as_const(frozen), &last})
    EXPECT_GT(resolver->Metric("arbiter_commits_total"), 0);

  const auto hit_all = [&](const std::string& key) {
    for (int i = 0; i < kWorlds; ++i) {
      ASSERT_TRUE(Eventually([&] {
        return caller
            .Execute(absl::StrCat(i), "apply { effect: 'AttackDamage' target: 'orc' }", key)
            .ok();
      }));
    }
  };
  EXPECT_EQ(stopped.process().Stop(), 0);
  hit_all("first");
  frozen.process().Signal(SIGSTOP);
  hit_all("second");
  // It wakes with jobs that have since been done elsewhere.
  frozen.process().Signal(SIGCONT);
  ASSERT_TRUE(Eventually([&] { return frozen.ready(); }));
  for (int i = 0; i < kWorlds; ++i) EXPECT_EQ(caller.Number(absl::StrCat(i), "orc.Health"), 140);
}

// That is how a Kubernetes Service looks to a gateway whose connection has landed on that pod.
TEST_F(FailoverTest, TheOneAddressThatAGatewayWasGivenCanFreeze) {
  Service frozen = Service::Resolver(redis_);
  const Service other = Service::Resolver(redis_);
  const Service gateway = Service::Gateway(redis_, frozen.address());
  ASSERT_TRUE(Eventually([&] { return other.Metric("arbiter_leased_partitions") == 32; }));
  const Caller caller(gateway.address(), token_);
  constexpr int kWorlds = 10;
  for (int i = 0; i < kWorlds; ++i) caller.CreateArena(absl::StrCat(i), v1::CLOCK_MANUAL);
  ASSERT_GT(frozen.Metric("arbiter_commits_total"), 0);

  frozen.process().Signal(SIGSTOP);
  for (int i = 0; i < kWorlds; ++i) {
    EXPECT_TRUE(Eventually([&] { return caller.Execute(absl::StrCat(i), kSkill, "cast").ok(); }));
  }
  frozen.process().Signal(SIGCONT);
}

TEST_F(FailoverTest, ARedisWithoutHelloIsNamedAndItsEchoOfThePasswordIsNotShown) {
  const RedisServer old({"--rename-command", "HELLO", ""});
  Process resolver({"ARBITER_REDIS_PASSWORD=hunter2", absl::StrCat("ARBITER_KEY=", kSecret),
                    "arbiter", "resolver", "--redis", old.url(), "--listen=127.0.0.1:0",
                    "--metrics-listen=127.0.0.1:0"});
  resolver.Await("does not take HELLO");
  EXPECT_THAT(resolver.output(), testing::Not(HasSubstr("hunter2")));
}

TEST_F(FailoverTest, WithRedisDownOrFrozenCallersGetUnavailableAndAllRecovers) {
  const Service resolver = Service::Resolver(redis_);
  const Service gateway = Service::Gateway(redis_, resolver.address());
  const Caller caller(gateway.address(), token_);
  caller.CreateArena("w", v1::CLOCK_MANUAL);
  Watcher watcher(caller, "worlds: 'w'");
  watcher.Next();

  for (const int signal : {SIGKILL, SIGSTOP}) {
    const auto hit = [&] {
      return caller.Execute("w", "apply { effect: 'AttackDamage' target: 'orc' }",
                            absl::StrCat(signal));
    };
    redis_.process().Signal(signal);
    EXPECT_THAT(hit(), FailsWith(StatusCode::kUnavailable, "Redis"));
    EXPECT_THAT(caller.Call(&Stub::ListWorlds, ""), FailsWith(StatusCode::kUnavailable, "Redis"));
    ASSERT_TRUE(Eventually([&] { return !gateway.ready() && !resolver.ready(); }));
    EXPECT_THAT(gateway.Get("/healthz"), HasSubstr("200 OK"));

    redis_.process().Signal(SIGCONT);
    if (signal == SIGKILL) {
      redis_.Kill();
      redis_.Start();
    }
    ASSERT_TRUE(Eventually([&] { return hit().ok(); }));
    EXPECT_THAT(watcher.UntilCompletionOf(*hit()), Contains(Has("attribute_changed {}")).Times(1));
  }
  EXPECT_EQ(caller.Number("w", "orc.Health"), 140);
}

TEST_F(FailoverTest, AWatcherThatStopsReadingIsCutOffAndResumes) {
  const Service resolver = Service::Resolver(redis_);
  const Service gateway =
      Service::Gateway(redis_, resolver.address(), {"--watch-backlog-bytes", "100000"});
  const Caller caller(gateway.address(), token_);
  caller.CreateArena("w", v1::CLOCK_MANUAL);
  const Caller slow(gateway.address(), token_);
  std::optional<Watcher> watcher(std::in_place, slow, "worlds: 'w'");
  watcher->Next();

  std::string noise;
  for (int i = 0; i < 2000; ++i)
    noise += "commands { add_tag { entity: 'orc' tag: 'Debuff.Burning' } }";
  ASSERT_TRUE(Eventually([&] {
    caller.Execute("w", absl::StrCat("atomic {", noise, "}")).value();
    return gateway.Metric("arbiter_slow_watchers_total") == 1;
  }));
  EXPECT_TRUE(absl::IsResourceExhausted(watcher->Finish()));
  const std::string cursor = watcher->cursor();
  watcher.emplace(slow, absl::StrCat("worlds: 'w' cursors { key: 'w' value: '", cursor, "' }"));
  EXPECT_FALSE(watcher->Next().events().empty());
  EXPECT_EQ(std::stoi(watcher->cursor()), std::stoi(cursor) + 1);
}

TEST_F(FailoverTest, AResolverTakesGatewaysOnly) {
  const Service resolver = Service::Resolver(redis_);
  const Finished call =
      RunToEnd({"grpcurl", "-plaintext", "-H", "authorization: Bearer " + token_, "-d", "{}",
                resolver.address(), "arbiter.internal.ResolverService/Resolve"});
  EXPECT_THAT(call.output, HasSubstr("needs the role gateway"));
}

TEST_F(FailoverTest, ServicesRefuseARedisThatEvictsAndHaveNoDefaultKey) {
  std::vector<std::string> command = {"arbiter",  "resolver",    "--redis",          redis_.url(),
                                      "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0"};
  EXPECT_THAT(RunToEnd(command), testing::FieldsAre(1, HasSubstr("there is no default key")));
  redis_.Command({"CONFIG", "SET", "maxmemory-policy", "allkeys-lru"});
  command.insert(command.end(), {"--key", std::string(kSecret)});
  EXPECT_THAT(RunToEnd(command), testing::FieldsAre(1, HasSubstr("set it to noeviction")));
}

}  // namespace
}  // namespace arbiter::test
