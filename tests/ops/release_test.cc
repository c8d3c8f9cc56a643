// The chart's manifests, run as processes from the image.

#include <atomic>
#include <future>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "absl/time/clock.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/runtime/posix/loopback.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/postgres_server.h"
#include "tests/harness/redis_group.h"
#include "tests/harness/redis_server.h"
#include "tests/ops/authority.h"
#include "tests/ops/fetch.h"
#include "tests/ops/node.h"

namespace arbiter::test {
namespace {

using testing::ContainsRegex;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kGatewayName = "game-arbiter-gateway.live.svc";
constexpr const char* kResolverName = "game-arbiter-resolver.live.svc";
constexpr const char* kBothUsages = "serverAuth,clientAuth";

class Release : public Node {
 public:
  using Node::Node;

  Pod& Add(std::string_view component) {
    Pod& pod = Start(component == "redis" ? "StatefulSet" : "Deployment",
                     absl::StrCat("game-arbiter-", component));
    AwaitReady(pod);
    return pod;
  }

  // As NOTES.txt says to.
  std::string Token(const Pod& gateway) {
    return std::string(
        absl::StripAsciiWhitespace(Exec(gateway, {"arbiter", "token", "--role", "admin"}).output));
  }

  // As a rollout or an eviction would.
  void Delete(Pod& pod) {
    pod.container->Signal(SIGTERM);
    SetReady(pod, false);
    EXPECT_THAT(pod.container->Wait(), FieldsAre(0, testing::_));
  }

  Finished Publish() { return Run("Job", "game-arbiter-publish"); }
  Finished HelmTest() { return Run("Pod", "game-arbiter-test"); }
};

TEST(Release, OnTheDefaultsPublishesPacksAndPlaysTheArenaAndPassesHelmTest) {
  Release release(Manifests("packs: {arena: {path: /usr/local/share/arbiter/examples/arena}}"));
  // Pods start in any order, so the services must wait for Redis, and stay alive meanwhile.
  Node::Pod& gateway = release.Start("Deployment", "game-arbiter-gateway");
  ASSERT_TRUE(Eventually(
      [&] { return !gateway.container->running() || Node::Probe(gateway, "livenessProbe"); }));
  EXPECT_FALSE(Node::Probe(gateway, "readinessProbe"));
  release.Add("redis");
  const Node::Pod& resolver = release.Add("resolver");
  release.Add("resolver");
  release.AwaitReady(gateway);

  ASSERT_THAT(release.Publish(), FieldsAre(0, testing::_));
  const std::string token = release.Token(gateway);
  EXPECT_THAT(RunToEnd({"ARBITER_TOKEN=" + token, SourcePath("examples/arena/demo"),
                        gateway.address + ":7400"}),
              FieldsAre(0, ContainsRegex("near +Health 200 -> 87.5")));
  EXPECT_THAT(release.HelmTest(), FieldsAre(0, HasSubstr("\n1 passed, 0 failed")));

  release.Delete(gateway);
  const std::string log = gateway.container->output() + resolver.container->output();
  for (const std::string_view line : absl::StrSplit(log, '\n', absl::SkipEmpty()))
    EXPECT_THAT(line, StartsWith(R"({"time":")"));
  EXPECT_THAT(log, HasSubstr(R"("method":"PublishPack","subject":"helm/game","role":"admin")"));
  EXPECT_THAT(log, Not(HasSubstr(token)));
}

TEST(Release, HelmTestFailsWithoutAResolver) {
  Release release(
      Manifests("hooks: {waitSeconds: 1}\ngateway: {settings: {requestTimeoutSeconds: 0.2}}"));
  release.Add("redis");
  release.Add("gateway");
  EXPECT_THAT(release.HelmTest(),
              FieldsAre(1, ContainsRegex("was not serving within 1s: .*the resolver")));
}

TEST(Release, ReplacingEveryResolverUnderLoadFailsAndRepeatsNothing) {
  Release release{Manifests()};
  release.Add("redis");
  const std::vector<Node::Pod*> old = {&release.Add("resolver"), &release.Add("resolver")};
  const Node::Pod& gateway = release.Add("gateway");
  const Caller caller(gateway.address + ":7400", release.Token(gateway));

  constexpr int kWorlds = 8;
  std::atomic<int> answered = 0;
  std::atomic<bool> done = false;
  std::vector<std::future<void>> load;
  const absl::Cleanup stop = [&] { done = true; };
  for (int i = 0; i < kWorlds; ++i) {
    caller.CreateArena(absl::StrCat(i), v1::CLOCK_MANUAL);
    load.push_back(std::async(std::launch::async, [&, world = absl::StrCat(i)] {
      int sent = 0;
      for (; !done; ++sent, ++answered) {
        const auto outcome =
            caller.Execute(world, "add_tag { entity: 'orc' tag: 'Debuff.Burning' }");
        ASSERT_THAT(outcome, Succeeds());
        EXPECT_FALSE(outcome->repeat());
      }
      EXPECT_EQ(caller.Number(world, "orc.count(Debuff.Burning)"), sent);
    }));
  }
  const auto await_progress = [&] {
    EXPECT_TRUE(Eventually([&, goal = answered + 200] { return answered > goal; }));
  };
  for (Node::Pod* pod : old) {
    release.Add("resolver");
    await_progress();
    release.Delete(*pod);
    await_progress();
  }
}

TEST(Release, TheTrialRedisNeedsItsPasswordAndKeepsWorldsOnItsVolume) {
  Release release{Manifests()};
  Node::Pod& redis = release.Add("redis");
  release.Add("resolver");
  const Node::Pod& gateway = release.Add("gateway");
  const Caller caller(gateway.address + ":7400", release.Token(gateway));
  caller.CreateArena("w", v1::CLOCK_MANUAL);
  EXPECT_THAT(OutputOf({"bash", "-c", R"(exec 3<>"/dev/tcp/$0/6379"; echo DBSIZE >&3; head -1 <&3)",
                        redis.address}),
              HasSubstr("NOAUTH"));

  release.Delete(redis);
  release.Add("redis");
  ASSERT_TRUE(Eventually([&] { return caller.Execute("w", kSkill, "k").ok(); }));
  EXPECT_EQ(caller.Number("w", "hero.SkillEnergy"), 60);
}

TEST(Release, OnTheProductionValuesUsesTheOperatorsRedisAndDatabaseAndSecrets) {
  const RedisServer redis;
  redis.Command({"ACL", "SETUSER", "game", "on", ">p@ss $(word)/", "~mine:*", "&mine:*", "+@all",
                 "-@dangerous", "+info"});
  const std::map<std::string, std::string> certificate = Authority().Issue("db");
  const PostgresServer postgres(certificate);
  Release release(
      Manifests(absl::StrCat("redis: {url: '", redis.url(), "/3', user: game, prefix: mine}\n",
                             "database: {url: 'postgres://arbiter@db:", postgres.port(),
                             "/postgres?hostaddr=127.0.0.1', tls: {authoritySecret: db}}"),
                {"--values=" + ChartPath() + "/values-production.yaml"}));
  const Authority authority;
  release.Provide("arbiter-gateway-tls", authority.Issue(kGatewayName, kBothUsages));
  release.Provide("arbiter-resolver-tls", authority.Issue(kResolverName));
  release.Provide("arbiter-recorder-tls", authority.Issue("game-arbiter-recorder.live.svc"));
  release.Provide("arbiter-database", {{"password", std::string(PostgresServer::kPassword)}});
  release.Provide("db", certificate);
  release.Provide("arbiter-game-keys", {{"login.pem", LoginService().PublicKey()}});
  EXPECT_THAT(release.manifests().All("Secret"), testing::IsEmpty());
  EXPECT_THAT(release.manifests().All("StatefulSet"), testing::IsEmpty());
  release.Provide("arbiter-key", {{"key", std::string(64, 'k') + "\r\n"}});

  release.Provide("arbiter-redis", {{"password", "p@ss $(word)/\n"}});
  const Node::Pod& mistaken = release.Start("Deployment", "game-arbiter-resolver");
  mistaken.container->Await("ends with a line break");
  EXPECT_THAT(mistaken.container->output(), Not(HasSubstr("p@ss")));

  release.Provide("arbiter-redis", {{"password", "p@ss $(word)/"}});
  release.Add("resolver");
  const Node::Pod& gateway = release.Add("gateway");
  EXPECT_THAT(release.HelmTest(), FieldsAre(0, HasSubstr("\n1 passed, 0 failed")));
  EXPECT_THAT(redis.Command({"INFO", "keyspace"}), ContainsRegex("Keyspace\r\ndb3:"));

  // An entry waits for the recorder.
  const auto ask = [&](std::vector<std::string> command) {
    command.insert(command.begin(), "arbiter");
    command.insert(command.end(), {"--server=" + gateway.address + ":7400",
                                   "--tls-authority=/etc/arbiter/authority/ca.crt",
                                   absl::StrCat("--tls-name=", kGatewayName)});
    return release.Exec(gateway, command);
  };
  ASSERT_THAT(ask({"ban", "mallory"}), FieldsAre(0, testing::_));
  release.Add("recorder");
  EXPECT_TRUE(
      Eventually([&] { return absl::StrContains(ask({"history"}).output, "ban_subject"); }));
  EXPECT_THAT(RunSql(postgres.url(), "SELECT 1 FROM pg_stat_ssl WHERE ssl"),
              testing::SizeIs(testing::Ge(2)));
}

TEST(Release, ReachesAClusterOverMutualTlsAtTheLevelOfTheDisk) {
  const std::filesystem::path folder = NewFolder();
  const std::map<std::string, std::string> secret = Authority().Issue("cache", kBothUsages);
  for (const auto& [name, text] : secret) WriteFile(folder / name, text);
  const std::string port = absl::StrCat(*FindFreePort());
  const RedisCluster redis(1, /*replicas=*/false,
                           {"--tls-port", port, "--tls-cert-file", folder / "tls.crt",
                            "--tls-key-file", folder / "tls.key", "--tls-ca-cert-file",
                            folder / "ca.crt", "--tls-cluster", "yes", "--appendfsync", "always"});
  Release release(Manifests(absl::StrCat(
      "redis: {url: 'rediss+cluster://127.0.0.1:", port,
      "', durability: disk, tls: {authoritySecret: cache, clientSecret: cache, name: cache}}")));
  release.Provide("cache", secret);
  release.Add("resolver");
  release.Add("gateway");
  EXPECT_THAT(release.HelmTest(), FieldsAre(0, HasSubstr("\n1 passed, 0 failed")));
}

TEST(Release, PublishesPacksFromValuesAndConfigMapsOnlyIfAllAreSound) {
  const std::filesystem::path tags = NewFolder() / "tags.ini";
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string_view("[/Script/GameplayTags.GameplayTagsSettings]\r\n"
                                       "+GameplayTagList=(Tag=\"State.Wet\")\r\n"))
    utf16 += {c, '\0'};
  WriteFile(tags, utf16);
  Release release(
      Manifests(R"yaml(
      packs:
        Spells_1.0:
          files:
            pack.yaml: "import: {tags: [Config/Tags.ini]}  # {{ .Release.Name }} $(HOME)"
            my effects/wet.yaml: "effects: {Wet: {duration: 1s, grants_tags: [State.Wet]}}"
        items: {existingConfigMap: items})yaml",
                {R"(--set-file=packs.Spells_1\.0.files.Config/Tags\.ini=)" + tags.string()}));
  release.Add("redis");
  release.Add("resolver");
  const Node::Pod& gateway = release.Add("gateway");
  const Caller caller(gateway.address + ":7400", release.Token(gateway));
  const auto create = [&](std::string_view pack) {
    return caller.Call(&Stub::CreateWorld, absl::StrCat("world: '", pack, "' pack: '", pack, "'"));
  };

  release.Provide("items", {{"items.yaml", "efects: {}"}});
  EXPECT_THAT(release.Publish(),
              FieldsAre(1, HasSubstr(R"(items.yaml:1:1: unknown key "efects")")));
  EXPECT_THAT(create("Spells_1.0"), FailsWith(absl::StatusCode::kNotFound, "nothing is published"));

  release.Provide("items", {{"items.yaml", "tags: [Item]"}});
  ASSERT_THAT(release.Publish(), FieldsAre(0, testing::_));
  EXPECT_THAT(create("items"), Succeeds());
  ASSERT_THAT(create("Spells_1.0"), Succeeds());
  EXPECT_THAT(caller.Execute("Spells_1.0", "spawn { entity: 'e' effects: 'Wet' }").value(),
              Has("accepted: true"));
}

// Each service has an authority of its own, so that to trust the wrong one fails.
class SecureRelease : public testing::Test {
 protected:
  SecureRelease() {
    release_.Provide("gateway-tls", gateways_.Issue(kGatewayName, kBothUsages));
    auto resolver = resolvers_.Issue("resolvers.internal");
    resolver.erase("ca.crt");
    release_.Provide("resolver-tls", resolver);
    release_.Provide("roots", {{"resolvers.pem", resolvers_.certificate()}});
    release_.Provide("login", {{"first.pem", login_.PublicKey()}});
    release_.Add("redis");
    resolver_ = &release_.Add("resolver");
    gateway_ = &release_.Add("gateway");
  }

  static std::string AnnsToken(const LoginService& login, std::string_view audience = "arbiter") {
    return login.Sign(absl::Substitute(
        R"({"iss": "https://login.example", "aud": "$0", "exp": $1,
            "sub": "ann", "worlds": ["pit"]})",
        audience, absl::ToUnixSeconds(absl::Now() + absl::Hours(1))));
  }

  Endpoint Web(const Authority& authority) const {
    return {{gateway_->address, 7401}, true, authority.certificate(), kGatewayName};
  }

  std::string Call(const std::string& token, const std::string& method, const std::string& json,
                   const std::string& origin = "https://game.example") const {
    return Post(Web(gateways_), origin, token, method, json);
  }

  // As the ServiceMonitor tells Prometheus to.
  std::string Scrape(const Node::Pod& pod, uint16_t port) const {
    const YAML::Node monitor = release_.manifests().Get("ServiceMonitor", "game-arbiter-metrics");
    std::string scraped;
    for (const YAML::Node& endpoint : monitor["spec"]["endpoints"]) {
      if (endpoint["relabelings"][0]["regex"].Scalar() !=
          pod.manifest["metadata"]["labels"]["app.kubernetes.io/component"].Scalar())
        continue;
      const YAML::Node secret = endpoint["tlsConfig"]["ca"]["secret"];
      scraped += Get({{pod.address, port},
                      endpoint["scheme"].Scalar() == "https",
                      release_.DataOf("Secret", secret["name"].Scalar()).at(secret["key"].Scalar()),
                      endpoint["tlsConfig"]["serverName"].Scalar()},
                     "/metrics");
    }
    return scraped;
  }

  const Authority gateways_;
  const Authority resolvers_;
  const LoginService login_;
  Release release_{Manifests(R"(
      auth: {gameKeys: {existingSecret: login, issuer: "https://login.example", audience: arbiter}}
      tls:
        enabled: true
        mutual: true
        gateway: {secret: gateway-tls}
        resolver: {secret: resolver-tls, name: resolvers.internal,
                   authoritySecret: roots, authorityKey: resolvers.pem}
      gateway:
        allowedOrigins: ["http://localhost:*", "https://game.example"]
        settings: {requestTimeoutSeconds: 2, drainDelaySeconds: 0}
      packs: {arena: {path: /usr/local/share/arbiter/examples/arena}}
      monitoring: {serviceMonitor: {enabled: true}})")};
  Node::Pod* resolver_ = nullptr;
  Node::Pod* gateway_ = nullptr;
};

TEST_F(SecureRelease, PublishesAndPassesHelmTestAndServesAPlayerOnTheWebAndIsScraped) {
  ASSERT_THAT(release_.Publish(), FieldsAre(0, testing::_));
  EXPECT_THAT(release_.HelmTest(), FieldsAre(0, HasSubstr("\n1 passed, 0 failed")));

  const std::string admin = release_.Token(*gateway_);
  ASSERT_THAT(Call(admin, "CreateWorld", R"({"world": "pit", "pack": "arena"})"),
              StartsWith("HTTP/1.1 200"));
  ASSERT_THAT(Call(admin, "Execute", R"({"world": "pit", "command": {"spawn": {"entity": "hero",
      "archetype": "Hero", "position": {}, "effects": ["Hammer"], "player": "ann"}}})"),
              HasSubstr(R"("accepted":true)"));
  const std::string cast =
      R"({"world": "pit", "command": {"activate": {"entity": "hero", "ability": "Skill"}}})";
  EXPECT_THAT(Call(AnnsToken(login_), "Execute", cast), HasSubstr(R"("accepted":true)"));
  EXPECT_THAT(Call(AnnsToken(login_, "shop"), "Execute", cast), StartsWith("HTTP/1.1 401"));
  EXPECT_THAT(Call(AnnsToken(login_), "Execute", cast, "https://other.example"),
              StartsWith("HTTP/1.1 403"));
  EXPECT_THAT(Get({.address = {gateway_->address, 7401}}, "/"), Not(HasSubstr("HTTP/1.1")));

  const std::string metrics = Scrape(*gateway_, 7402);
  EXPECT_THAT(metrics, HasSubstr("\narbiter_refused_origins_total 1\n"));
  EXPECT_THAT(metrics, HasSubstr(R"({cause="issuer_or_audience"} 1)"));
  EXPECT_THAT(Scrape(*resolver_, 7412), HasSubstr("arbiter_commits_total"));
}

TEST_F(SecureRelease, TakesNewKeysAndCertificatesWithoutARestart) {
  const auto admits = [&](const LoginService& login) {
    return Call(AnnsToken(login), "Watch", "{}").starts_with("HTTP/1.1 400");
  };
  const LoginService next;
  EXPECT_FALSE(admits(next));
  release_.Provide("login", {{"first.pem", login_.PublicKey()}, {"next.pem", next.PublicKey()}});
  ASSERT_TRUE(Eventually([&] { return admits(next); }));
  EXPECT_TRUE(admits(login_));
  release_.Provide("login", {{"next.pem", next.PublicKey()}});
  EXPECT_TRUE(Eventually([&] { return !admits(login_); }));

  // No call has reached the resolver yet, so `helm test` needs new handshakes all the way.
  const Authority renewed;
  EXPECT_EQ(Get(Web(renewed), "/"), "");
  release_.Provide("gateway-tls", renewed.Issue(kGatewayName, kBothUsages));
  release_.Provide("resolver-tls", renewed.Issue("resolvers.internal"));
  release_.Provide("roots", {{"resolvers.pem", renewed.certificate()}});
  EXPECT_TRUE(Eventually([&] { return Get(Web(renewed), "/").starts_with("HTTP/1.1 404"); }));
  EXPECT_THAT(release_.HelmTest(), FieldsAre(0, HasSubstr("\n1 passed, 0 failed")));
}

TEST_F(SecureRelease, ResolversTakeOnlyAClientsCertificateFromTheGatewaysAuthority) {
  const std::string admin = release_.Token(*gateway_);
  const auto ask_showing = [&](const Authority& authority, const std::string& usages) {
    release_.Delete(*gateway_);
    auto secret = authority.Issue(kGatewayName, usages);
    secret["ca.crt"] = gateways_.certificate();
    release_.Provide("gateway-tls", secret);
    gateway_ = &release_.Add("gateway");
    return Post(Web(authority), "https://game.example", admin, "GetWorld", R"({"world": "none"})");
  };
  EXPECT_THAT(ask_showing(resolvers_, kBothUsages), HasSubstr("cannot reach the resolver"));
  EXPECT_THAT(ask_showing(gateways_, "serverAuth"), HasSubstr("cannot reach the resolver"));
  EXPECT_THAT(ask_showing(gateways_, kBothUsages), StartsWith("HTTP/1.1 404"));
}

TEST(Release, PassesHelmTestWithAPublicCertificateOnTheGatewayAndAPrivateOneOnResolvers) {
  Release release(Manifests(R"(
      tls:
        enabled: true
        gateway: {secret: public, name: play.game.example, publicAuthority: true}
        resolver: {secret: private})"));
  const Authority well_known;
  auto secret = well_known.Issue("play.game.example");
  secret.erase("ca.crt");
  release.Provide("public", secret);
  release.Provide("private", Authority().Issue(kResolverName));
  release.ReplacePublicAuthorities(well_known.certificate());
  for (const char* component : {"redis", "resolver", "gateway"}) release.Add(component);
  EXPECT_THAT(release.HelmTest(), FieldsAre(0, HasSubstr("\n1 passed, 0 failed")));
}

}  // namespace
}  // namespace arbiter::test
