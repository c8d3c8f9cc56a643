// `arbiter init`, `up --watch`, the reports of `check` and `test`, and the tutorial.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "boost/property_tree/ptree.hpp"
#include "boost/property_tree/xml_parser.hpp"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/services.h"
#include "tests/harness/web.h"

namespace arbiter::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::EndsWith;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;

void Save(const fs::path& path, std::string_view text) {
  fs::create_directories(path.parent_path());
  WriteFile(path, text);
}

TEST(Tutorial, ItsCommandsWork) {
  const std::string page = ReadFile(SourcePath("docs/start/tutorial.md"));
  const fs::path folder = NewFolder();
  std::optional<Service> up;
  std::string output;
  const std::vector<std::string> parts = absl::StrSplit(page, "```");
  for (size_t i = 1; i < parts.size(); i += 2) {
    if (parts[i] == "sh\narbiter up --watch --pack mages\n") {
      up = Service::Up(folder / ".arbiter", {"--watch", "--pack", folder / "mages"});
    } else {
      std::vector<std::string> command = {"bash", "-e", "-c", parts[i].substr(2)};
      if (up) command.insert(command.begin(), "ARBITER_SERVER=" + up->address());
      output += OutputOf(command, folder);
    }
  }
  ASSERT_TRUE(up);
  EXPECT_THAT(output,
              AllOf(HasSubstr("2 passed, 0 failed"), HasSubstr("ok    ignite burns three times"),
                    testing::ContainsRegex("Health +90")));
  const auto at_desk = [&](const std::string& line) {
    return OutputOf({"ARBITER_SERVER=" + up->address(), "bash", "-e", "-c", line}, folder);
  };
  EXPECT_EQ(at_desk("arbiter evaluate yard 'bob.remaining(Burn)'"), "2\n");
  at_desk("arbiter advance yard 5s; arbiter activate yard ann Ignite --target bob");
  EXPECT_EQ(at_desk("arbiter evaluate yard 'bob.remaining(Burn)'"), "5\n");
}

TEST(Init, WritesAPackWithNoWarningsAndReplacesNothing) {
  const fs::path folder = NewFolder();
  OutputOf({"arbiter", "init", "it's mine"}, folder);
  OutputOf({"arbiter", "check", "--strict", "it's mine"}, folder);
  EXPECT_EQ(ReadFile(folder / "it's mine/.schemas/pack.json"),
            OutputOf({"arbiter", "schema", "pack"}));
  WriteFile(folder / "it's mine/pack.yaml", "tags: [Mine]");
  for (const char* place : {"it's mine", "."})
    EXPECT_THAT(RunToEnd({"arbiter", "init", place}, folder),
                FieldsAre(1, HasSubstr("pack.yaml is already there")));
  EXPECT_EQ(ReadFile(folder / "it's mine/pack.yaml"), "tags: [Mine]");
  EXPECT_THAT(RunToEnd({"arbiter", "init", "new", "--unreal", "nowhere"}, folder),
              FieldsAre(1, HasSubstr("cannot list nowhere")));
  EXPECT_FALSE(fs::exists(folder / "new"));
}

TEST(Init, FindsAnUnrealProjectsFilesAndSaysWhatItLeftOut) {
  const fs::path game = NewFolder() / "My Game";
  Save(game / "Game.uproject", "{}");
  Save(game / "Config/DefaultEngine.ini",
       "Password=secret\n+GameplayTagRedirects=(OldTagName=\"Older\",NewTagName=\"Plugin\")");
  Save(game / "Config/DefaultGameplayTags.ini",
       ";METADATA=(Diff=true)\r\n[/Script/GameplayTags.GameplayTagsSettings]\r\n"
       "+GameplayTagRedirects=(OldTagName=\"Old\",NewTagName=\"Input.1\")\r\n+GameplayTagList=(Tag="
       "\"Input.1\",DevComment=\"\")");
  Save(game / "Plugins/P/Config/Tags/P.ini",
       "[/Script/"
       "GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag=\"Plugin\",DevComment=\"火\")");
  Save(game / "Saved/Config/Tags.ini", "+GameplayTagList=(Tag=\"Stale\")");
  Save(game / "Data/Tags.csv", "Name,Tag\n0,From.Table\n");
  Save(game / "Data/A, #1.csv", "---,1,3\nBolt,10,30\n");
  Save(game / "Data/Boss.json", R"([{"Name": "Bolt", "1": 100}])");
  Save(game / "Data/Mage.csv",
       "---,BaseValue,MinValue,MaxValue\nLifeSet.Health,80,0,1\nLifeSet.Armor,3,0,1\n");
  Save(game / "Data/Orc.csv", "---;BaseValue\nLifeSet.Armor;7,5\n");
  Save(game / "Data/Lines.csv", "---,Text\nHello,Well met\n");
  Save(game / "package.json", R"({"Name": "tool"})");

  EXPECT_THAT(
      RunToEnd({"arbiter", "init", game / "Game.uproject"}),
      FieldsAre(0, AllOf(HasSubstr("Data/Boss.json: curves, with prefix: Boss.\n"),
                         HasSubstr("Data/Orc.csv: attributes, with archetype: Orc\n"),
                         HasSubstr("Left out:\n  Data/Lines.csv: not read as curves: line 1: "
                                   "expected a plain number, but found \"Text\". This row was "
                                   "taken for the header, which has the keys, as in ---,1,2,3\n\n"),
                         HasSubstr("must be rewritten"), Not(HasSubstr("Saved")))));
  Save(game / "My GameRules/imports.test.yaml", R"(entities:
  orc: {archetype: Orc, tags: [Old, Older, From.Table]}
  mage: {archetype: Mage}
cases:
  all are there:
    - expect:
        orc.has(Input): true
        orc.Health: 0
        mage.Health: 80
        orc.Armor: 7.5
        curve(Bolt, 2): 20
        curve("Boss.Bolt", 2): 100
)");
  EXPECT_THAT(RunToEnd({"arbiter", "test", game / "My GameRules"}),
              FieldsAre(0, EndsWith("3 passed, 0 failed\n")));

  const fs::path data = NewFolder();
  const Service up = Service::Up(data, {"--pack", game / "My GameRules"});
  EXPECT_THAT(WebCall(up.web_address(), "POST", "/v1/GetPack", Bearer(Token("admin", data)),
                      R"({"pack": "My GameRules"})")
                  .body,
              AllOf(HasSubstr("Older"), Not(HasSubstr("secret"))));
}

TEST(Watch, PublishesEachGoodSaveAndKeepsTheLastAfterAnError) {
  const fs::path folder = NewFolder();
  Save(folder / "game/pack.yaml", "tags: [A]");
  Service up = Service::Up(folder / ".arbiter", {"--watch", "--pack", folder / "game"});
  const auto published = [&] {
    return RunToEnd({"arbiter", "pack", "diff", "game", folder / "game/", "--server", up.address(),
                     "--data", folder / ".arbiter"})
        .output;
  };
  const auto is_current = [&] { return published() == "the rules are the same\n"; };
  ASSERT_TRUE(is_current());
  Save(folder / "game/more/new.yaml", "tags: [B]");
  EXPECT_TRUE(Eventually(is_current));

  Save(folder / "game/pack.yaml", "tags: [A]\nimport: {curves: [../t.csv]}");
  up.process().Await(R"((pack.yaml:2:19: cannot find "../t.csv"))");
  up.process().Await("(its last good version stays)");
  OutputOf({"arbiter", "world", "create", "w", "game", "--server", up.address()}, folder);
  for (const char* table : {"---,1\nBolt,1", "---,1\nBolt,22"}) {
    Save(folder / "t.csv", table);
    EXPECT_TRUE(Eventually(is_current)) << published();
  }
  EXPECT_THAT(RunToEnd({"arbiter", "up", "--watch"}),
              FieldsAre(1, HasSubstr("--watch needs a --pack")));
}

TEST(Check, CountsAScenarioAsAUseAndCanFailOnAWarning) {
  const fs::path folder = NewFolder();
  WriteFile(folder / "pack.yaml", "effects: {Heal: {}}");
  const auto warns =
      HasSubstr(R"(pack.yaml:1:11: warning: no rule or scenario uses the effect "Heal")");
  EXPECT_THAT(RunToEnd({"arbiter", "check", "."}, folder), FieldsAre(0, warns));
  EXPECT_THAT(RunToEnd({"arbiter", "check", "--strict", "."}, folder), FieldsAre(1, warns));
  WriteFile(folder / "a.test.yaml", "cases: {one: [apply: {effect: Heal, target: a}]}");
  OutputOf({"arbiter", "check", "--strict", "pack.yaml"}, folder);
}

TEST(Check, AnAccentIsTheSameComposedOrNot) {
  const fs::path folder = NewFolder();
  WriteFile(folder / "pack.yaml",
            "{effects: {\u00C9clair: {}}, archetypes: {A: {effects: [E\u0301clair]}}}");
  OutputOf({"arbiter", "check", "--strict", "."}, folder);
}

TEST(Check, NamesTheEncodingOfALetterThatItCannotRead) {
  const fs::path folder = NewFolder();
  WriteFile(folder / "pack.yaml", "import: {curves: [t.csv]}");
  WriteFile(folder / "t.csv", "---,1\nM\xFCller,3");
  EXPECT_THAT(RunToEnd({"arbiter", "check", "."}, folder),
              FieldsAre(1, HasSubstr("save the file as UTF-8")));
}

TEST(Scenarios, CanBeFilteredAndReportedAsJunit) {
  const fs::path folder = NewFolder();
  WriteFile(folder / "a.test.yaml", R"(pack: {}
cases:
  "Fire <b> & \"ice\" \a 火": [expect: {1 < 2: false}]
  more fire: [expect: {1: 1}]
  water: [expect: {1: 2}]
)");
  WriteFile(folder / "b.test.yaml", "cases: [");
  EXPECT_THAT(RunToEnd({"arbiter", "test", ".", "--filter", "FIRE", "--junit", "out.xml"}, folder),
              FieldsAre(1, AllOf(EndsWith("1 passed, 2 failed\n"), Not(HasSubstr("water")))));
  boost::property_tree::ptree report;
  read_xml(folder / "out.xml", report);
  const boost::property_tree::ptree& suite = report.get_child("testsuites.testsuite");
  EXPECT_EQ(report.get_child("testsuites").count("testsuite"), 2);
  EXPECT_EQ(suite.get<int>("<xmlattr>.tests"), 2);
  EXPECT_EQ(suite.get<int>("<xmlattr>.failures"), 1);
  EXPECT_EQ(suite.get<std::string>("testcase.<xmlattr>.name"), "Fire <b> & \"ice\"   火");
  EXPECT_THAT(suite.get<std::string>("testcase.failure"),
              HasSubstr("1 < 2: expected false, actual true"));

  EXPECT_THAT(RunToEnd({"arbiter", "test", "a.test.yaml", "--filter", "earth"}, folder),
              FieldsAre(1, HasSubstr("no case has \"earth\" in its name")));
  EXPECT_THAT(
      RunToEnd({"arbiter", "test", "a.test.yaml", "--filter", "more", "--junit", "no/out.xml"},
               folder),
      FieldsAre(1, HasSubstr("no/out.xml: cannot write it")));
}

}  // namespace
}  // namespace arbiter::test
