// What the chart renders and refuses, and that it keeps in step with the program.

#include "tests/ops/chart.h"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/runtime/version.h"

namespace arbiter::test {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

constexpr std::string_view kTls =
    "tls: {enabled: true, mutual: true, gateway: {secret: front}, resolver: {secret: back}}\n";
constexpr std::string_view kDatabase = "database: {url: 'postgres://game@db:443/history'}\n";
constexpr std::string_view kRoute = "{enabled: true, host: h, parentRefs: [name: public]}";

Words ArgsOf(const Manifests& manifests, const std::string& component) {
  const YAML::Node pod = PodOf(manifests.Get("Deployment", "game-arbiter-" + component));
  return pod["spec"]["containers"][0]["args"].as<Words>();
}

TEST(Chart, RefusesBadValuesAndNamesThem) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"gatway: {}", "gatway"},
      {"gateway: {replicaCount: 3}", "replicaCount"},
      {"gateway: {replicas: -1}", "/gateway/replicas"},
      {"gateway: {replicas: two}", "/gateway/replicas"},
      {"gateway: {service: {port: 70000}}", "/gateway/service/port"},
      {"gateway: {service: {type: Public}}", "/gateway/service/type"},
      {"gateway: {ingress: {enabled: true}}", "/gateway/ingress/host"},
      {"gateway: {allowFrom: [{}]}", "/gateway/allowFrom/0"},
      {"gateway: {podDisruptionBudget: {maxUnavailable: 0}}", "maxUnavailable"},
      {"gateway: {resources: {limits: {memory: 1GB}}}", "/gateway/resources/limits/memory"},
      {"gateway: {podAnnotations: {scrape: true}}", "/gateway/podAnnotations/scrape"},
      {"resolver: {settings: {leaseSeconds: 1500ms}}", "/resolver/settings/leaseSeconds"},
      {"resolver: {settings: {workBudget: null}}", "workBudget"},
      {"redis: {url: 'redis://:secret@host'}", "/redis/url"},
      {"redis: {url: 'redis+sentinel://host'}", "/redis/url"},
      {"redis: {url: 'redis://a,b'}", "/redis/url"},
      {"redis: {prefix: '{a}'}", "/redis/prefix"},
      {"redis: {prefix: '$(ARBITER_REDIS_PASSWORD)'}", "/redis/prefix"},
      {"database: {url: 'postgres://game:secret@db/history'}", "/database/url"},
      {"database: {url: 'postgres://game@db/history?password=secret'}", "/database/url"},
      {"database: {url: 'sqlite:/history'}", "/database/url"},
      {"image: {repository: 'arbiter:1.0'}", "/image/repository"},
      {"image: {tag: 1.5}", "/image/tag"},
      {"image: {tag: 0123}", "/image/tag"},
      {"logging: {level: verbose}", "/logging/level"},
      {"packs: {a: {}}", "/packs/a"},
      {"packs: {a: {path: /a, existingConfigMap: a}}", "/packs/a"},
      {"packs: {a: {files: {../pack.yaml: ''}}}", "../pack.yaml"},
      {"packs: {a: {files: {pack.yaml: {tags: []}}}}", "/packs/a/files/pack.yaml"},
      {"gateway: {webIngress: {enabled: true}}", "/gateway/webIngress/host"},
      {"gateway: {allowedOrigins: [game.example]}", "/gateway/allowedOrigins/0"},
      {"gateway: {allowedOrigins: ['https://*.example']}", "/gateway/allowedOrigins/0"},
      {"gateway: {allowedOrigins: ['https://game.example/play']}", "/gateway/allowedOrigins/0"},
      {"auth: {gameKeys: {issuer: '$(ARBITER_REDIS_PASSWORD)'}}", "/auth/gameKeys/issuer"},
      {"tls: {resolver: {name: '*.example'}}", "/tls/resolver/name"},
      // The rest are past what a schema can say, so a template refuses them.
      {"gateway: {autoscaling: {enabled: true, minReplicas: 9}}", "more than maxReplicas"},
      {"resolver: {autoscaling: {enabled: true}, resources: null}", "requests.cpu"},
      {"gateway: {service: {port: 7401}}", "port and webPort are the same"},
      {"gateway: {webAllowFrom: [podSelector: {}]}", "lets anyone in"},
      {"auth: {gameKeys: {existingSecret: s, issuer: i}}", "needs all of"},
      {"auth: {gameKeys: {allowServers: true}}", "needs all of"},
      {"tls: {mutual: true}", "needs tls.enabled"},
      {"tls: {gateway: {secret: s}}", "nothing would be encrypted"},
      {"tls: {enabled: true, gateway: {secret: s}}", "needs tls.resolver.secret"},
      {"tls: {gateway: {publicAuthority: true}}", "needs tls.gateway.name"},
      {"tls: {gateway: {publicAuthority: true, authoritySecret: s}}", "not both"},
      {"tls: {enabled: true, mutual: true, gateway: {secret: s, name: a.b, publicAuthority: true}}",
       "needs private authorities"},
      {absl::StrCat(kTls,
                    "gateway: {ingress: {enabled: true, host: h, tlsSecret: t, annotations: "
                    "{nginx.ingress.kubernetes.io/backend-protocol: GRPC}}}"),
       "the pods speak GRPCS"},
      {"database: {existingSecret: s}", "no database.url"},
      {"database: {url: 'postgres://game@a,b:99999/history'}", "at most 65535"},
      {absl::StrCat(kTls, kDatabase), "needs tls.recorder.secret"},
      {"redis: {partitions: 1}", "more resolvers than redis.partitions"},
      {"redis: {url: 'redis://host:99999'}", "at most 65535"},
      {"redis: {url: 'redis+cluster://a:99999,b'}", "at most 65535"},
      {"redis: {otherPorts: ['11000-70000']}", "at most 65535"},
      {"redis: {otherPorts: ['13047-11000']}", "ends before it starts"},
      {"redis: {otherPorts: ['11000:13047']}", "/redis/otherPorts/0"},
      {"redis: {trial: {maxMemory: 1gb}}", "more than half"},
      {"redis: {durabilityReplicas: 1}", "needs redis.url"},
      {"resolver: {settings: {cacheEntities: many}}", "/resolver/settings/cacheEntities"},
      {"gateway: {route: {enabled: true, host: h}}", "/gateway/route/parentRefs"},
      {absl::StrCat("gateway: {route: ", kRoute, ", webRoute: ", kRoute, "}"), "a host each"},
      {absl::StrCat(kTls, "gateway: {route: ", kRoute, "}"), "routeAuthorityConfigMap"},
      {"redis: {user: game}", "needs redis.url"},
      {"redis: {durability: replicas}", "needs redis.url"},
      {"redis: {url: 'redis://r', tls: {name: cache}}", "starts with rediss"},
      {"redis: {url: 'redis://r', sentinel: {existingSecret: s}}", "with +sentinel"},
      {"monitoring: {prometheusRule: {enabled: true, disabledAlerts: [Slow]}}", "named Slow"},
      {"packs: {a: {files: {p.yaml: " + std::string(1'100'000, 'a') + "}}}", "holds 1 MiB"},
  };
  for (const auto& [values, cause] : cases)
    EXPECT_THAT(HelmTemplate(values), FieldsAre(1, HasSubstr(cause))) << values.substr(0, 80);
}

TEST(Chart, IsForThisVersionOfTheProgram) {
  EXPECT_EQ(YAML::LoadFile(ChartPath() + "/Chart.yaml")["appVersion"].Scalar(), kVersion);
}

TEST(Chart, SetsEveryFlagOfTheServicesAndKeepsTheirDefaults) {
  const Manifests manifests(absl::StrCat(
      "tls: {enabled: true, mutual: true, gateway: &s {secret: s}, resolver: *s, recorder: *s}\n"
      "database: {url: 'postgres://game@db/history', tls: {authoritySecret: a}}\n",
      "redis: {url: 'rediss+sentinel://r/main', user: u, existingSecret: s,\n"
      "  sentinel: {user: u, existingSecret: s}, tls: {authoritySecret: a, name: cache, "
      "clientSecret: "
      "c}}\n"
      "auth: {gameKeys: {existingSecret: s, issuer: i, audience: a, allowServers: true,\n"
      "  defaultWorlds: [lobby]}}\n"
      "resolver: {resources: null}\n"
      "gateway: {allowedOrigins: ['*'], console: false}"));
  const std::set<std::string> set_by_variables = {"key", "key-file", "redis-password",
                                                  "sentinel-password", "database-password"};
  const std::set<std::string> differing = {"listen", "web-listen", "metrics-listen", "log-format",
                                           "drain-delay"};
  const auto plain = [](const std::string& value) {
    absl::Duration time;
    return absl::ParseDuration(value, &time) ? absl::FormatDuration(time) : value;
  };
  for (const std::string component : {"gateway", "resolver", "recorder"}) {
    std::map<std::string, std::string> given;
    for (const std::string& argument : ArgsOf(manifests, component))
      given.insert(absl::StrSplit(argument, absl::MaxSplits('=', 1)));
    const Words flags =
        FindAll(OutputOf({"arbiter", component, "--help"}), R"(^ +--([a-z-]+ .*)$)");
    EXPECT_GT(flags.size(), 15U);
    for (const std::string& flag : flags) {
      const std::string name = flag.substr(0, flag.find(' '));
      // The image has the console where the program looks for it.
      if (set_by_variables.contains(name) || name == "console") continue;
      ASSERT_TRUE(given.contains("--" + name)) << component << " --" << name;
      const Words usual = FindAll(flag, R"(^\S+ \S+ \[(\S+)\])");
      if (usual.empty() || differing.contains(name)) continue;
      EXPECT_EQ(plain(given["--" + name]), plain(usual[0])) << name;
    }
  }
}

// A value that the schema lets through must not leave a pod unable to start.
TEST(Chart, HasTheProgramsLimitsOnEverySetting) {
  const YAML::Node schema = YAML::LoadFile(ChartPath() + "/values.schema.json");
  for (const std::string component : {"gateway", "resolver", "recorder"}) {
    for (const char* limit : {"minimum", "maximum"}) {
      YAML::Node values = YAML::Load(std::string(kDatabase));
      for (const auto& setting :
           schema["properties"][component]["properties"]["settings"]["properties"])
        values[component]["settings"][setting.first.Scalar()] = setting.second[limit];
      Words command = ArgsOf(Manifests(YAML::Dump(values)), component);
      command.insert(command.begin(), "arbiter");
      // A service looks at that only once it has taken its flags.
      command.emplace_back("--tls-certificate=none.pem");
      command.insert(command.begin(), absl::StrCat("ARBITER_KEY=", std::string(32, 'k')));
      EXPECT_THAT(RunToEnd(command), FieldsAre(1, HasSubstr("--tls-key")));
    }
  }
}

TEST(Chart, GivesAStoppingPodLongerThanItsDrain) {
  const Manifests manifests(
      "gateway: {settings: {drainDelaySeconds: 20.5, drainTimeoutSeconds: 60}}");
  const YAML::Node pod = PodOf(manifests.Get("Deployment", "game-arbiter-gateway"));
  EXPECT_EQ(pod["spec"]["terminationGracePeriodSeconds"].as<int>(), 94);
}

TEST(Chart, TakesNoCommonLabelsAndTheOperatorsOwnArchitecture) {
  const Manifests manifests(
      "{commonLabels: null, gateway: {nodeSelector: {kubernetes.io/arch: arm64}}}");
  const YAML::Node pod = PodOf(manifests.Get("Deployment", "game-arbiter-gateway"));
  EXPECT_EQ(pod["spec"]["nodeSelector"]["kubernetes.io/arch"].Scalar(), "arm64");
}

TEST(Chart, LeavesTheNumberOfPodsToAnAutoscaler) {
  const Manifests manifests("resolver: {autoscaling: {enabled: true}}");
  EXPECT_TRUE(manifests.Get("Deployment", "game-arbiter-gateway")["spec"]["replicas"]);
  EXPECT_FALSE(manifests.Get("Deployment", "game-arbiter-resolver")["spec"]["replicas"]);
}

TEST(Chart, TellsIngressControllersWhatEachPortSpeaks) {
  const auto routes = [](std::string_view tls) {
    const Manifests manifests(absl::StrCat(
        tls, "gateway: {ingress: &i {enabled: true, className: nginx, host: h, tlsSecret: t}, ",
        "webIngress: *i}"));
    const YAML::Node service = manifests.Get("Service", "game-arbiter-gateway");
    std::map<std::string, std::string> protocols;
    for (const YAML::Node& port : service["spec"]["ports"])
      protocols[port["name"].Scalar()] = port["appProtocol"].Scalar();
    Words found;
    for (const YAML::Node& ingress : manifests.All("Ingress")) {
      const YAML::Node path = ingress["spec"]["rules"][0]["http"]["paths"][0];
      found.push_back(absl::StrCat(
          path["path"].Scalar(), " ",
          protocols[path["backend"]["service"]["port"]["name"].Scalar()], " ",
          ingress["metadata"]["annotations"]["nginx.ingress.kubernetes.io/backend-protocol"]
              .Scalar()));
    }
    return found;
  };
  EXPECT_THAT(routes(""), testing::ElementsAre("/ kubernetes.io/h2c GRPC", "/v1 http HTTP"));
  EXPECT_THAT(routes(kTls), testing::ElementsAre("/ https GRPCS", "/v1 https HTTPS"));
  EXPECT_THAT(HelmTemplate(
                  "gateway: {ingress: {enabled: true, className: traefik, host: h, tlsSecret: t}}"),
              FieldsAre(0, Not(HasSubstr("nginx"))));
}

// On one line, with keys in the order that they were written.
std::string Flow(const YAML::Node& node) {
  YAML::Node copy = YAML::Clone(node);
  copy.SetStyle(YAML::EmitterStyle::Flow);
  return YAML::Dump(copy);
}

TEST(Chart, RoutesEachPortFromAGatewaysHttpsListener) {
  constexpr std::string_view kRoutes = R"(
gateway:
  routeAuthorityConfigMap: roots
  route: {enabled: true, host: grpc.example, httpsPort: 8443, parentRefs: [name: a]}
  webRoute: {enabled: true, host: play.example, parentRefs: [{name: b, namespace: edge}]})";
  const Manifests plain(kRoutes);
  EXPECT_EQ(Flow(plain.Get("GRPCRoute", "game-arbiter-gateway")["spec"]),
            "{parentRefs: [{name: a, port: 8443}], hostnames: [grpc.example], "
            "rules: [{backendRefs: [{name: game-arbiter-gateway, port: 7400}]}]}");
  EXPECT_EQ(Flow(plain.Get("HTTPRoute", "game-arbiter-web")["spec"]),
            "{parentRefs: [{name: b, namespace: edge, port: 443}], hostnames: [play.example], "
            "rules: [{backendRefs: [{name: game-arbiter-gateway, port: 7401}], "
            "matches: [{path: {type: PathPrefix, value: /v1}}], timeouts: {request: 0s}}]}");
  EXPECT_THAT(Flow(plain.Get("Service", "game-arbiter-gateway")),
              HasSubstr("name: web, appProtocol: kubernetes.io/ws,"));
  EXPECT_THAT(plain.All("BackendTLSPolicy"), testing::IsEmpty());

  const Manifests secure(absl::StrCat(kTls, kRoutes));
  EXPECT_EQ(Flow(secure.Get("BackendTLSPolicy", "game-arbiter-gateway")["spec"]),
            R"({targetRefs: [{group: "", kind: Service, name: game-arbiter-gateway, )"
            R"(sectionName: grpc}, {group: "", kind: Service, name: game-arbiter-gateway, )"
            R"(sectionName: web}], validation: {hostname: game-arbiter-gateway.live.svc, )"
            R"(caCertificateRefs: [{group: "", kind: ConfigMap, name: roots}]}})");
}

TEST(Chart, ExposesNoPortWithoutTlsUnlessToldTo) {
  for (const auto& [key, values] : {
           std::pair("service", "type: LoadBalancer"),
           std::pair("service", "type: NodePort"),
           std::pair("ingress", "enabled: true, host: h"),
           std::pair("webIngress", "enabled: true, host: h"),
           std::pair("route", "enabled: true, host: h, httpsPort: 80, parentRefs: [name: a]"),
           std::pair("webRoute",
                     "enabled: true, host: h, parentRefs: [{name: a, sectionName: http}]"),
       }) {
    const std::string start = absl::StrCat("gateway: {", key, ": {", values);
    EXPECT_THAT(HelmTemplate(start + "}}"),
                FieldsAre(1, HasSubstr(absl::StrCat("gateway.", key, ".allowPlaintext"))));
    EXPECT_THAT(HelmTemplate(start + ", allowPlaintext: true}}"), FieldsAre(0, testing::_));
  }
  // The pods' TLS does nothing for the way to the controller.
  EXPECT_THAT(HelmTemplate(absl::StrCat(kTls, "gateway: {ingress: {enabled: true, host: h}}")),
              FieldsAre(1, HasSubstr("without TLS")));
}

TEST(Chart, GeneratesNoSecretWhereItCannotSeeTheOneBefore) {
  const auto render = [](const std::string& values) {
    return RunToEnd({"helm", "template", ChartPath(), "--values", ValuesFile(values)});
  };
  EXPECT_THAT(render(""),
              FieldsAre(1, HasSubstr("set auth.existingSecret and redis.existingSecret.")));
  EXPECT_THAT(render("auth: {existingSecret: k}"),
              FieldsAre(1, HasSubstr("set redis.existingSecret.")));
  EXPECT_THAT(render("redis: {url: 'redis://r'}"),
              FieldsAre(1, HasSubstr("set auth.existingSecret.")));
  const std::string own = "{auth: {existingSecret: k}, redis: {existingSecret: r}}";
  EXPECT_THAT(render(own), FieldsAre(0, render(own).output));
}

TEST(Chart, FitsWhatEachPodHoldsToItsMemoryLimit) {
  for (const auto& [values, expected] : {
           std::pair("", "--cache-entities=176023\n"),
           std::pair("resolver: {resources: {limits: {memory: 0.5Gi}}}",
                     "--cache-entities=44005\n"),
           std::pair("resolver: {resources: {limits: {memory: 61G}}}",
                     "--cache-entities=5000000\n"),
           std::pair("resolver: {resources: {limits: {memory: 1220000000}}}",
                     "--cache-entities=100000\n"),
           std::pair("resolver: {settings: {cacheEntities: 3000000}}",
                     "--cache-entities=3000000\n"),
           std::pair("gateway: {resources: {limits: {memory: 256Mi}}}",
                     "--max-web-connections=5000\n"),
           std::pair("gateway: {resources: {limits: {memory: 8Gi}}}", "--max-queued=200000\n"),
           std::pair("", R"(--maxmemory, "384mb")"),
           std::pair("redis: {trial: {resources: {limits: {memory: 256Mi}}}}",
                     R"(--maxmemory, "96mb")"),
           std::pair("redis: {trial: {resources: {limits: {memory: 8Gi}}}}",
                     R"(--maxmemory, "512mb")"),
       })
    EXPECT_THAT(HelmTemplate(values), FieldsAre(0, HasSubstr(expected))) << values;
}

TEST(Chart, AcknowledgesNothingThatOneFailureCouldLose) {
  EXPECT_THAT(HelmTemplate("").output, HasSubstr("--appendfsync, always"));
  for (const char* values : {"/values.yaml", "/values-production.yaml"}) {
    EXPECT_THAT(ArgsOf(Manifests("", {"--values=" + ChartPath() + values,
                                      "--set=generateSecretsOffline=true"}),
                       "resolver"),
                testing::Contains("--durability=auto"));
  }
}

TEST(Chart, GivesAPrivateKeyOnlyToItsOwnService) {
  const Manifests manifests(absl::StrCat(kTls, "packs: {a: {path: /a}}"));
  Words holders;
  for (const char* kind : {"Deployment", "Job", "Pod"}) {
    for (const YAML::Node& workload : manifests.All(kind)) {
      const YAML::Node pod = PodOf(workload);
      for (const YAML::Node& volume : pod["spec"]["volumes"]) {
        const YAML::Node secret = volume["secret"];
        if (!secret["items"] || absl::StrContains(YAML::Dump(secret["items"]), "tls.key"))
          holders.push_back(absl::StrCat(workload["metadata"]["name"].Scalar(), " ",
                                         secret["secretName"].Scalar()));
      }
    }
  }
  EXPECT_THAT(holders,
              testing::ElementsAre("game-arbiter-gateway front", "game-arbiter-resolver back"));
}

TEST(Chart, PointsMonitoringAtThisRelease) {
  const Manifests manifests(R"(
      monitoring:
        serviceMonitor: {enabled: true, labels: {release: prometheus}}
        prometheusRule:
          {enabled: true, runbookUrl: "https://example.com/r", disabledAlerts: [ArbiterNoGateway]}
        dashboards: {enabled: true})");
  const YAML::Node monitor = manifests.Get("ServiceMonitor", "game-arbiter-metrics");
  const YAML::Node endpoint = monitor["spec"]["endpoints"][0];
  EXPECT_TRUE(Selects(YAML::Load("release: prometheus"), monitor));
  EXPECT_EQ(endpoint["relabelings"][1]["replacement"].Scalar(), "live/game-arbiter");
  Words scraped;
  for (const YAML::Node& service : manifests.All("Service")) {
    if (!Selects(monitor["spec"]["selector"]["matchLabels"], service)) continue;
    EXPECT_EQ(service["spec"]["ports"][0]["name"].Scalar(), endpoint["port"].Scalar());
    scraped.push_back(service["spec"]["ports"][0]["port"].Scalar());
  }
  EXPECT_THAT(scraped, testing::UnorderedElementsAre("7402", "7412"));

  const YAML::Node rules = manifests.Get("PrometheusRule", "game-arbiter-alerts")["spec"];
  EXPECT_THAT(RunToEnd({"promtool", "check", "rules", ValuesFile(YAML::Dump(rules))}),
              FieldsAre(0, testing::_));
  EXPECT_EQ(rules["groups"][0]["rules"][0]["alert"].Scalar(), "ArbiterNoResolver");
  for (const YAML::Node& rule : rules["groups"][0]["rules"]) {
    EXPECT_THAT(rule["expr"].Scalar(), HasSubstr(R"(job="live/game-arbiter")"));
    EXPECT_THAT(rule["expr"].Scalar(), Not(HasSubstr(R"(job="arbiter")")));
    EXPECT_THAT(rule["annotations"]["runbook_url"].Scalar(),
                testing::StartsWith("https://example.com/r#arbiter"));
  }

  const YAML::Node dashboards = manifests.Get("ConfigMap", "game-arbiter-dashboards")["data"];
  for (const std::string name : {"arbiter-gameplay", "arbiter-history", "arbiter-service"})
    EXPECT_EQ(YAML::Load(dashboards[name + ".json"].Scalar())["uid"].Scalar(), name);
}

TEST(Chart, HasEachOfItsValuesInTheManual) {
  const std::string manual = ReadFile(SourcePath("docs/reference/settings.md"));
  const std::string values = ReadFile(ChartPath() + "/values.yaml");
  // What follows that key is Kubernetes' own.
  const Words keys =
      FindAll(values.substr(0, values.find("\npodSecurityContext:")), R"(^ *(\w+):)");
  EXPECT_GT(keys.size(), 100U);
  for (const std::string& key : keys)
    EXPECT_FALSE(FindAll(manual, absl::StrCat("[`.]", key, "[`.]")).empty()) << key;
}

// No network plugin runs here, so this reads the policies as Kubernetes documents them. The pods
// "game" and "other" are not the chart's.
class NetworkPolicies {
 public:
  explicit NetworkPolicies(std::string_view values) : manifests_(values) {
    for (const YAML::Node& service : manifests_.All("Deployment"))
      pods_[service["metadata"]["labels"]["app.kubernetes.io/component"].Scalar()] = PodOf(service);
    pods_["hook"] = manifests_.Get("Pod", "game-arbiter-test");
    for (const YAML::Node& redis : manifests_.All("StatefulSet")) pods_["redis"] = PodOf(redis);
    pods_["game"] = YAML::Load("metadata: {labels: {app: game}}");
    pods_["other"] = YAML::Load("metadata: {labels: {app: other}}");
  }

  // Each connection that may be made from or to one of the chart's pods, on a port that is served.
  Words Allowed() const {
    const std::multimap<std::string, int> served = {
        {"gateway", 7400},  {"gateway", 7401},  {"gateway", 7402}, {"resolver", 7410},
        {"resolver", 7412}, {"recorder", 7422}, {"redis", 6379},   {"other", 6380},
        {"other", 443},     {"other", 26379}};
    Words allowed;
    for (const auto& [from, source] : pods_) {
      for (const auto& [to, port] : served) {
        if (!pods_.contains(to) || (to == "other" && (from == "other" || from == "game"))) continue;
        if (Lets(source, "egress", pods_.at(to), port) &&
            Lets(pods_.at(to), "ingress", source, port))
          allowed.push_back(absl::StrCat(from, ">", to, ":", port));
      }
    }
    return allowed;
  }

 private:
  bool Lets(const YAML::Node& pod, const std::string& way, const YAML::Node& peer, int port) const {
    bool selected = false;
    bool lets = false;
    for (const YAML::Node& policy : manifests_.All("NetworkPolicy")) {
      if (!Selects(policy["spec"]["podSelector"]["matchLabels"], pod)) continue;
      EXPECT_THAT(policy["spec"]["policyTypes"].as<Words>(),
                  testing::ElementsAre("Ingress", "Egress"));
      selected = true;
      for (const YAML::Node& rule : policy["spec"][way]) {
        for (const YAML::Node& open : rule["ports"]) {
          const int first = open["port"].as<int>();
          lets |= first <= port && port <= open["endPort"].as<int>(first) &&
                  Among(rule[way == "egress" ? "to" : "from"], peer);
        }
      }
    }
    return lets || !selected;
  }

  static bool Among(const YAML::Node& peers, const YAML::Node& pod) {
    bool among = !peers || peers.size() == 0;
    for (const YAML::Node& peer : peers)
      among |= !peer["podSelector"] || Selects(peer["podSelector"]["matchLabels"], pod);
    return among;
  }

  Manifests manifests_;
  std::map<std::string, YAML::Node> pods_;
};

TEST(Chart, OpensOnlyTheConnectionsThatAreNeeded) {
  EXPECT_THAT(
      NetworkPolicies("").Allowed(),
      testing::UnorderedElementsAre(
          "game>gateway:7400", "other>gateway:7400", "game>gateway:7401", "other>gateway:7401",
          "hook>gateway:7400", "gateway>resolver:7410", "gateway>redis:6379", "resolver>redis:6379",
          "game>gateway:7402", "other>gateway:7402", "game>resolver:7412", "other>resolver:7412"));
  const NetworkPolicies narrowed(R"(
      gateway:
        allowFrom: [podSelector: {matchLabels: {app: game}}]
        webAllowFrom: [podSelector: {matchLabels: {app: other}}]
      monitoring: {allowFrom: []}
      redis: {url: "redis://[fd00::1]:6380/2"})");
  EXPECT_THAT(narrowed.Allowed(), testing::UnorderedElementsAre(
                                      "game>gateway:7400", "hook>gateway:7400", "game>gateway:7401",
                                      "other>gateway:7401", "gateway>resolver:7410",
                                      "gateway>other:6380", "resolver>other:6380"));
  EXPECT_THAT(
      NetworkPolicies("redis: {url: 'redis+sentinel://a,b:443/main', otherPorts: [6380]}")
          .Allowed(),
      testing::IsSupersetOf({"gateway>other:26379", "gateway>other:443", "resolver>other:6380"}));
  EXPECT_THAT(
      NetworkPolicies("redis: {url: 'redis+cluster://a', otherPorts: [444-6380]}").Allowed(),
      testing::AllOf(testing::Contains("resolver>other:6380"),
                     Not(testing::Contains("resolver>other:443")),
                     Not(testing::Contains("resolver>other:26379"))));
  EXPECT_THAT(NetworkPolicies("networkPolicy: {extraEgress: [ports: [port: 443]]}").Allowed(),
              testing::AllOf(testing::SizeIs(16),
                             testing::IsSupersetOf({"resolver>other:443", "redis>other:443"})));
  EXPECT_THAT(NetworkPolicies(kDatabase).Allowed(),
              testing::AllOf(testing::SizeIs(18),
                             testing::IsSupersetOf({"gateway>other:443", "resolver>other:443",
                                                    "recorder>other:443", "recorder>redis:6379",
                                                    "game>recorder:7422", "other>recorder:7422"})));
}

}  // namespace
}  // namespace arbiter::test
