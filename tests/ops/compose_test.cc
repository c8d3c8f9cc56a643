// The Compose file's services, run from the image under load, and scraped by a real Prometheus with
// the configuration, rules and dashboards that are shipped.

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/runtime/version.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/postgres_server.h"
#include "tests/harness/services.h"
#include "tests/ops/container.h"
#include "tests/ops/fetch.h"
#include "yaml-cpp/yaml.h"

namespace arbiter::test {
namespace {

namespace fs = std::filesystem;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

// As Compose itself reads the file.
YAML::Node ComposeServices() {
  return YAML::Load(OutputOf({absl::StrCat("ARBITER_KEY=", kSecret), "ARBITER_REDIS_PASSWORD=hush",
                              absl::StrCat("ARBITER_DATABASE_PASSWORD=", PostgresServer::kPassword),
                              "docker-compose", "--file", SourcePath("deploy/compose.yaml"),
                              "config"}))["services"];
}

TEST(Compose, HasNoDefaultSecretAndOpensNothingBeyondLoopback) {
  for (const auto& [missing, error] :
       {std::pair("ARBITER_KEY=", "there is no default key"),
        std::pair("ARBITER_REDIS_PASSWORD=", "there is no default password for Redis"),
        std::pair("ARBITER_DATABASE_PASSWORD=", "there is no default password for PostgreSQL")}) {
    EXPECT_THAT(RunToEnd({"env", "ARBITER_KEY=a", "ARBITER_REDIS_PASSWORD=b",
                          "ARBITER_DATABASE_PASSWORD=c", missing, "docker-compose", "--file",
                          SourcePath("deploy/compose.yaml"), "config"}),
                FieldsAre(1, HasSubstr(error)));
  }
  const YAML::Node services = ComposeServices();
  EXPECT_EQ(services["gateway"]["image"].Scalar(), absl::StrCat("arbiter:", kVersion));
  for (const auto& service : services) {
    for (const YAML::Node& port : service.second["ports"])
      EXPECT_EQ(port["host_ip"].Scalar(), "127.0.0.1");
    for (const YAML::Node& volume : service.second["volumes"]) {
      const std::string source = volume["source"].Scalar();
      EXPECT_TRUE(volume["type"].Scalar() == "volume" || fs::exists(source)) << source;
    }
  }
}

class MonitoredStack : public testing::Test {
 protected:
  MonitoredStack() {
    RunSql(postgres_.url(), "CREATE DATABASE arbiter");
    for (const char* name : {"redis", "recorder", "resolver", "gateway", "packs"}) Start(name);
    EXPECT_THAT(containers_["packs"]->Wait(), FieldsAre(0, testing::_));

    const fs::path folder = NewFolder();
    for (const YAML::Node& volume : services_["prometheus"]["volumes"]) {
      if (volume["type"].Scalar() != "bind") continue;
      WriteFile(folder / fs::path(volume["target"].Scalar()).filename(),
                absl::StrReplaceAll(ReadFile(volume["source"].Scalar()),
                                    {{"gateway:", addresses_["gateway"] + ":"},
                                     {"resolver:", addresses_["resolver"] + ":"},
                                     {"recorder:", addresses_["recorder"] + ":"},
                                     {": 5s", ": 1s"}}));
    }
    prometheus_ = std::make_unique<Process>(
        Words{"prometheus", "--web.listen-address=" + prometheus_address_.ToString()}, folder);
  }

  // The image's own Redis and the tests' PostgreSQL stand in for the official ones.
  void Start(const std::string& name) {
    const YAML::Node service = services_[name];
    ContainerSpec spec{.args = service["command"].as<Words>()};
    if (name == "redis") {
      spec.command = {spec.args.front()};
      spec.args.erase(spec.args.begin());
      spec.mounts = {{NewFolder(), service["volumes"][0]["target"].Scalar(), true}};
    } else {
      spec.env = service["environment"].as<std::map<std::string, std::string>>();
      for (std::string& argument : spec.args)
        absl::StrReplaceAll({{"@postgres/", absl::StrCat("@127.0.0.1:", postgres_.port(), "/")}},
                            &argument);
    }
    network_.Name(name, {addresses_[name] = network_.NewAddress()});
    containers_[name] = std::make_unique<Container>(spec, network_, addresses_[name]);
  }

  // A short life of one world, with a watcher, batches, timers, refusals and an effect that fails.
  void Play(const std::string& id) {
    const std::string world = absl::StrCat("world: '", id, "' ");
    const Caller caller(addresses_["gateway"] + ":7400", token_);
    ASSERT_THAT(caller.Call(&Stub::CreateWorld, world + "pack: 'arena'"), Succeeds());
    Watcher watcher(caller, absl::StrCat("worlds: '", id, "'"));
    watcher.Next();
    v1::ExecuteBatchesRequest batch;
    const auto add = [&](std::string_view command) {
      *batch.add_requests() =
          Parse<v1::ExecuteRequest>(absl::StrCat(world, "command {", command, "}"));
    };
    add("spawn { entity: 'hero' archetype: 'Hero' position {} effects: 'Hammer' }");
    add("spawn { entity: 'orc' archetype: 'Monster' position { x: 9 } effects: 'Heal' }");
    for (int i = 0; i < 500; ++i) add(kSkill);
    const auto context = caller.StreamContext();
    const auto stream = caller.stub().ExecuteBatches(context.get());
    v1::ExecuteBatchesResponse reply;
    ASSERT_TRUE(stream->Write(batch) && stream->Read(&reply));
    watcher.UntilCompletionOf(reply.results(2).outcome());
    ASSERT_THAT(caller.Call(&Stub::DeleteWorld, world), Succeeds());
  }

  // With Grafana's variables filled in. NaN is not data.
  bool HasData(const std::string& query) const {
    const Finished answer = RunToEnd(
        {"promtool", "query", "instant", "http://" + prometheus_address_.ToString(),
         absl::StrReplaceAll(
             query, {{"$job", "arbiter"}, {"$__rate_interval", "1m"}, {"$__range", "1h"}})});
    return answer.code == 0 && !FindAll(answer.output, "=> [0-9]").empty();
  }

  std::string Scrape(const std::string& name, uint16_t port) {
    const std::string response = HttpGet({addresses_[name], port}, "/metrics");
    return response.substr(response.find("\r\n\r\n") + 4);
  }

  const YAML::Node services_ = ComposeServices();
  const std::string token_ = Token("admin");
  const PostgresServer postgres_;
  Network network_;
  std::map<std::string, std::string> addresses_;
  std::map<std::string, std::unique_ptr<Container>> containers_;
  const HostPort prometheus_address_{network_.NewAddress(), 9090};
  std::unique_ptr<Process> prometheus_;
};

TEST_F(MonitoredStack, HasARedisThatNeedsItsPasswordAndSyncsBeforeItAnswers) {
  const auto ask = [&](const std::string& commands) {
    return OutputOf({"bash", "-c",
                     R"(exec 3<>"/dev/tcp/$0/6379"; printf "$1\nQUIT\n" >&3; cat <&3)",
                     addresses_["redis"], commands});
  };
  EXPECT_THAT(ask("DBSIZE"), HasSubstr("NOAUTH"));
  EXPECT_THAT(ask("AUTH hush\nCONFIG GET appendfsync"), HasSubstr("always"));
}

// Every query of the dashboards, and every series that one of those or an alert selects. A query
// that has a fallback would otherwise hide a misspelt name.
std::set<std::string> ShippedQueries() {
  std::set<std::string> queries;
  std::string all = ReadFile(SourcePath("helm/arbiter/alerts.yaml"));
  for (const fs::directory_entry& file :
       fs::directory_iterator(SourcePath("helm/arbiter/dashboards"))) {
    const YAML::Node dashboard = YAML::LoadFile(file.path());
    for (const YAML::Node& panel : dashboard["panels"]) {
      EXPECT_TRUE(panel["type"].Scalar() == "row" || panel["targets"].size() > 0);
      for (const YAML::Node& target : panel["targets"]) {
        queries.insert(target["expr"].Scalar());
        absl::StrAppend(&all, " ", target["expr"].Scalar());
      }
    }
  }
  for (const std::string& selector : FindAll(all, R"(\w+\{job=[^}]*\})")) queries.insert(selector);
  return queries;
}

TEST_F(MonitoredStack, GivesDataForEveryQueryAndMetricsThatPassPromtool) {
  std::set<std::string> waiting = ShippedQueries();
  EXPECT_GT(waiting.size(), 80U);
  int worlds = 0;
  EXPECT_TRUE(Eventually([&] {
    Play(absl::StrCat("secret-world-", ++worlds));
    if (HasData("sum(rate(arbiter_commands_total[1m])) > 0"))
      std::erase_if(waiting, [&](const std::string& query) { return HasData(query); });
    return waiting.empty() || HasFailure();
  }));
  EXPECT_THAT(waiting, testing::IsEmpty());
  EXPECT_FALSE(HasData("arbiter_misspelt_total"));
  EXPECT_THAT(HttpGet(prometheus_address_, "/api/v1/rules"), HasSubstr("ArbiterNoGateway"));

  const Endpoint web{.address = {addresses_["gateway"],
                                 services_["gateway"]["ports"][1]["target"].as<uint16_t>()}};
  EXPECT_THAT(Post(web, "http://localhost:5173", token_, "CreateWorld",
                   R"({"world": "web", "pack": "arena"})"),
              testing::StartsWith("HTTP/1.1 200"));

  std::set<std::string> exported;
  for (const std::string& metrics :
       {Scrape("gateway", 7402), Scrape("resolver", 7412), Scrape("recorder", 7422)}) {
    const fs::path file = NewFolder() / "metrics";
    WriteFile(file, metrics);
    EXPECT_THAT(RunToEnd({"bash", "-c", R"(promtool check metrics <"$0")", file}),
                FieldsAre(0, ""));
    EXPECT_THAT(metrics, Not(testing::ContainsRegex("secret-world|\"(hero|orc|admin)\"")));
    for (const std::string& name : FindAll(metrics, R"(^# TYPE (\w+))")) exported.insert(name);
  }
  const Words documented = FindAll(ReadFile(SourcePath("docs/operate/monitoring.md")),
                                   R"(`((?:arbiter|process)_\w+)[`{])");
  EXPECT_EQ(exported, std::set(documented.begin(), documented.end()));
}

}  // namespace
}  // namespace arbiter::test
