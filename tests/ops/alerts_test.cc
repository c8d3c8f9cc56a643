#include <set>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/process.h"
#include "yaml-cpp/yaml.h"

namespace arbiter::test {
namespace {

YAML::Node Rules() {
  return YAML::LoadFile(SourcePath("helm/arbiter/alerts.yaml"))["groups"][0]["rules"];
}

TEST(Alerts, PassTheirRuleTests) {
  EXPECT_THAT(RunToEnd({"promtool", "test", "rules", SourcePath("tests/ops/alert_cases.yaml")}),
              testing::FieldsAre(0, testing::HasSubstr("SUCCESS")));
}

TEST(Alerts, EachHasARuleTestThatMakesItFire) {
  std::set<std::string> fired;
  const YAML::Node cases = YAML::LoadFile(SourcePath("tests/ops/alert_cases.yaml"));
  for (const YAML::Node& test : cases["tests"]) {
    for (const YAML::Node& check : test["alert_rule_test"]) {
      if (check["exp_alerts"].size() > 0) fired.insert(check["alertname"].Scalar());
    }
  }
  std::set<std::string> all;
  for (const YAML::Node& rule : Rules()) all.insert(rule["alert"].Scalar());
  EXPECT_FALSE(all.empty());
  EXPECT_EQ(fired, all);
}

TEST(Alerts, EachLinksToItsEntryInTheRunbook) {
  std::vector<std::string> names;
  for (const YAML::Node& rule : Rules()) {
    names.push_back(rule["alert"].Scalar());
    EXPECT_EQ(rule["annotations"]["runbook_url"].Scalar(),
              "docs/operate/runbook.md#" + absl::AsciiStrToLower(names.back()));
  }
  EXPECT_EQ(FindAll(ReadFile(SourcePath("docs/operate/runbook.md")), R"(^## (Arbiter\w+)$)"),
            names);
}

}  // namespace
}  // namespace arbiter::test
