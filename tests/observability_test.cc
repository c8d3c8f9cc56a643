// What a gateway and a resolver tell operators, in their metrics and their logs.

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/auth/jwt/tokens.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

std::string TokenOf(auth::Role role, const std::string& subject, int seconds = 3600) {
  return auth::Key::FromSecret(kSecret)->Sign({role, subject}, std::chrono::seconds(seconds));
}

struct Stack {
  explicit Stack(const Words& resolver_flags = {}, const Words& gateway_flags = {})
      : resolver(Service::Resolver(redis, resolver_flags)),
        gateway(Service::Gateway(redis, resolver.address(), gateway_flags)) {}

  Caller As(const std::string& token) const { return {gateway.address(), token}; }

  // The world "w" on these rules, with an entity "e" of their archetype E.
  void CreateWorld(std::string_view rules) const {
    const std::filesystem::path pack = NewFolder() / "p.yaml";
    WriteFile(pack, rules);
    OutputOf({"arbiter", "pack", "push", pack, "--server", gateway.address(), "--key",
              std::string(kSecret)});
    ASSERT_THAT(admin.Call(&Stub::CreateWorld, "world: 'w' pack: 'p' clock: CLOCK_MANUAL"),
                Succeeds());
    ASSERT_THAT(server.Execute("w", "spawn { entity: 'e' archetype: 'E' }").value(),
                Has("accepted: true"));
  }

  RedisServer redis;
  Service resolver;
  Service gateway;
  const Caller admin = As(TokenOf(auth::Role::kAdmin, "operator"));
  const Caller server = As(TokenOf(auth::Role::kServer, "zone-1"));
};

// Stops the service, so that its log is whole.
Words LogOf(Service& service) {
  EXPECT_EQ(service.process().Stop(), 0);
  return absl::StrSplit(service.process().output(), '\n', absl::SkipEmpty());
}

TEST(Metrics, CountEachCommandAndWhatCameOfItOnce) {
  const Stack stack;
  stack.admin.CreateArena("w", v1::CLOCK_MANUAL);
  for (const char* key : {"first", "first", "second"})
    stack.server.Execute("w", kSkill, key).value();
  EXPECT_FALSE(stack.server.Execute("w", "activate { entity: 'hero' ability: 'Nope' }").ok());
  stack.server.Execute("w", "apply { effect: 'Invincible' target: 'orc' }").value();
  stack.server.Execute("w", "advance { by { seconds: 1 } }").value();

  for (const char* series : {R"(arbiter_commands_total{kind="activate",outcome="accepted"})",
                             R"(arbiter_commands_total{kind="activate",outcome="repeat"})",
                             R"(arbiter_commands_total{kind="activate",outcome="refused"})",
                             R"(arbiter_commands_total{kind="activate",outcome="error"})",
                             R"(arbiter_ability_activations_total{ability="Skill"})",
                             R"(arbiter_refusals_total{reason="cooldown"})",
                             R"(arbiter_cache_lookups_total{cache="world",result="miss"})",
                             R"(arbiter_cache_lookups_total{cache="pack",result="miss"})",
                             R"(arbiter_stage_duration_seconds_count{stage="load"})"}) {
    EXPECT_EQ(stack.resolver.Metric(series), 1) << series;
  }
  EXPECT_EQ(stack.resolver.Metric(R"(arbiter_cache_lookups_total{cache="world",result="hit"})"), 7);
  EXPECT_EQ(stack.resolver.Metric(R"(arbiter_redis_duration_seconds_count{purpose="commit"})"), 6);
  EXPECT_EQ(stack.resolver.Metric("arbiter_timer_lateness_seconds_count"), 0);
  EXPECT_EQ(stack.gateway.Metric(R"(arbiter_requests_total{code="OK",method="Execute"})"), 6);
  EXPECT_EQ(
      stack.gateway.Metric(R"(arbiter_requests_total{code="INVALID_ARGUMENT",method="Execute"})"),
      1);
}

TEST(Metrics, NameAbilitiesOnlyUpToTheCap) {
  const Stack stack({"--ability-labels=2"});
  stack.CreateWorld(R"(
      abilities: {'A "\ one': {}, B: {}, C: {}, D: {}}
      archetypes: {E: {abilities: ['A "\ one', B, C, D]}})");
  for (const char* ability : {R"(A "\\ one)", "B", "C", "D", "B"})
    stack.server.Execute("w", absl::StrCat("activate { entity: 'e' ability: '", ability, "' }"))
        .value();
  EXPECT_THAT(FindAll(stack.resolver.Get("/metrics"), "^arbiter_ability_activations_total(.*)$"),
              testing::UnorderedElementsAre(R"({ability="A \"\\ one"} 1)", R"({ability="B"} 2)",
                                            R"m({ability="(other)"} 2)m"));
}

TEST(Metrics, CountEachBudgetOverrunOnceAndTheLogNamesItsRules) {
  Stack stack;
  stack.CreateWorld(R"(
      tags: [Echo]
      abilities:
        Loop: {instancing: per_execution, triggers: [event: Echo], steps: [send: {event: Echo}]}
        Later: {steps: [wait: 1s, send: {event: Echo}]}
      archetypes: {E: {abilities: [Loop, Later]}})");
  for (const char* command :
       {"send { event: 'Echo' target: 'e' }", "activate { entity: 'e' ability: 'Later' }",
        "advance { by { seconds: 1 } }"})
    stack.server.Execute("w", command).value();
  EXPECT_EQ(stack.resolver.Metric(R"(arbiter_budget_overruns_total{work="command"})"), 1);
  EXPECT_EQ(stack.resolver.Metric(R"(arbiter_budget_overruns_total{work="timer"})"), 1);
  EXPECT_THAT(LogOf(stack.resolver), Contains(AllOf(HasSubstr("budget exceeded"),
                                                    HasSubstr("world=\"w\""), HasSubstr("Loop")))
                                         .Times(2));
}

TEST(Metrics, TellAFullRedisFromAnUnreachableOne) {
  Stack stack;
  stack.admin.CreateArena("w", v1::CLOCK_MANUAL);
  stack.redis.Command({"CONFIG", "SET", "maxmemory", "1"});
  EXPECT_TRUE(
      stack.server.Execute("w", "advance { by { seconds: 1 } }").ok());  // It finds Redis full.
  EXPECT_FALSE(stack.server.Execute("w", kSkill).ok());
  EXPECT_GT(stack.resolver.Metric(R"(arbiter_redis_errors_total{cause="out_of_memory"})"), 0);
  EXPECT_EQ(stack.resolver.Metric(R"(arbiter_ability_activations_total{ability="Skill"})"), 0);
  EXPECT_EQ(stack.resolver.Metric("arbiter_redis_up"), 1);

  const auto unreached = [&] {
    return stack.resolver.Metric(R"(arbiter_redis_errors_total{cause="connection"})");
  };
  const double before = unreached();
  stack.redis.Kill();
  EXPECT_TRUE(Eventually([&] { return unreached() > before; }));
  EXPECT_EQ(stack.resolver.Metric("arbiter_redis_up"), 0);

  // At the usual level, a request that fails can be followed from one log to the other.
  const std::string id = stack.gateway.process().Await(R"(request failed (request_id="\w+"))");
  EXPECT_THAT(LogOf(stack.resolver), Contains(AllOf(HasSubstr(id), HasSubstr("OOM"))));
}

TEST(Logs, FollowARequestThroughBothServicesAtTheDebugLevel) {
  const Words flags = {"--log-format=json", "--log-level=debug"};
  Stack stack(flags, flags);
  stack.admin.CreateArena("w", v1::CLOCK_MANUAL);
  const std::string id = stack.server.Execute("w", kSkill).value().request_id();
  const auto line = AllOf(HasSubstr(absl::StrCat(R"("request_id":")", id, "\"")),
                          HasSubstr(R"("command":"activate","outcome":"accepted")"));
  EXPECT_THAT(LogOf(stack.gateway),
              Contains(AllOf(line, HasSubstr(R"("subject":"zone-1")"))).Times(1));
  EXPECT_THAT(LogOf(stack.resolver), Contains(line).Times(1));
}

TEST(Logs, HaveEveryAdminActionWithItsSubjectAndNoOrdinaryRequest) {
  Stack stack;
  const Caller admin = stack.As(TokenOf(auth::Role::kAdmin, "two\nlines\" role=\"server"));
  admin.CreateArena("w", v1::CLOCK_MANUAL);
  stack.server.Execute("w", kSkill).value();
  EXPECT_THAT(admin.Call(&Stub::GetWorld, "world: 'w'"), Succeeds());
  EXPECT_FALSE(stack.server.Call(&Stub::DeleteWorld, "world: 'w'").ok());
  for (int i = 0; i < 50; ++i) EXPECT_EQ(admin.Call(&Stub::DeleteWorld, "world: 'w'").ok(), i == 0);

  const Words log = LogOf(stack.gateway);
  const auto action = [](const std::string& method, const std::string& rest) {
    return AllOf(HasSubstr("INFO gateway: admin action"),
                 HasSubstr("method=\"" + method +
                           R"(" subject="two\nlines\" role=\"server" role="admin" )" + rest));
  };
  EXPECT_THAT(log, Contains(action("PublishPack", "pack=\"arena\" pack_id=")));
  EXPECT_THAT(log, Contains(action("CreateWorld", R"(world="w" pack="arena" code="OK")")));
  EXPECT_THAT(log, Contains(action("Execute", R"(world="w" command="atomic")")));
  EXPECT_THAT(log, Contains(action("DeleteWorld", R"(world="w" code="OK")")).Times(1));
  EXPECT_THAT(log, Contains(action("DeleteWorld", R"(world="w" code="NOT_FOUND")")).Times(49));
  EXPECT_THAT(log, Contains(HasSubstr("zone-1")).Times(1));
  EXPECT_THAT(log, Contains(AllOf(HasSubstr("request denied"), HasSubstr("zone-1"))));
  EXPECT_THAT(log, Not(Contains(HasSubstr("GetWorld"))));
}

TEST(Logs, HaveNoTokenAndAreNotFloodedByBadOnes) {
  Stack stack({"--log-level=debug"}, {"--log-level=debug"});
  const std::string forged =
      auth::Key::FromSecret(std::string(32, 'x'))->Sign({}, std::chrono::hours(1));
  const std::vector<std::pair<std::string, std::string>> tokens = {
      {"missing", ""},
      {"malformed", "eyJ.not-a-token"},
      {"signature", forged},
      {"expired", TokenOf(auth::Role::kAdmin, "late", -60)}};
  for (const auto& [cause, token] : tokens) {
    EXPECT_FALSE(stack.As(token).Call(&Stub::ListWorlds, "").ok());
    EXPECT_EQ(
        stack.gateway.Metric("arbiter_authentication_failures_total{cause=\"" + cause + "\"}"), 1);
  }
  stack.admin.CreateArena("w", v1::CLOCK_MANUAL);
  const Caller forger = stack.As(forged);
  EXPECT_TRUE(Eventually([&] {
    for (int i = 0; i < 20; ++i) forger.Call(&Stub::ListWorlds, "").IgnoreError();
    return !FindAll(stack.gateway.process().output(), " skipped=").empty();
  }));
  for (Service* service : {&stack.gateway, &stack.resolver})
    EXPECT_THAT(LogOf(*service),
                testing::Each(Not(testing::AnyOf(HasSubstr("eyJ"), HasSubstr(kSecret)))));
}

TEST(Logs, SayInJsonWhyAServiceCannotStart) {
  EXPECT_THAT(RunToEnd({"arbiter", "gateway", "--redis=redis://127.0.0.1:1",
                        "--resolvers=127.0.0.1:1", "--log-format=json"}),
              testing::FieldsAre(1, testing::MatchesRegex(
                                        R"(\{"time":"[^"]+","level":"error",.*no default key.*\})"
                                        "\n")));
}

}  // namespace
}  // namespace arbiter::test
