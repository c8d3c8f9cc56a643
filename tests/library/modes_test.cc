// The library and the service, side by side.

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/live/remote_stage.h"
#include "cli/scenario/case_runner.h"
#include "clients/cpp/local/local_backend.h"
#include "clients/cpp/websocket/websocket.h"
#include "common/testing/protos.h"
#include "embed/testing/rig.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"
#include "tests/library/relay.h"

namespace arbiter::test {
namespace {

namespace fs = std::filesystem;

// IDs are random, so each is replaced by its number in order of appearance.
class Renumbering {
 public:
  std::string operator()(const std::string& text) {
    constexpr size_t kShortestId = 12;
    std::string result;
    for (size_t at = 0; at < text.size();) {
      const size_t end = std::min(text.find_first_not_of("0123456789abcdef", at), text.size());
      const std::string word = text.substr(at, std::max<size_t>(end - at, 1));
      const bool is_id = word.size() >= kShortestId &&
                         (text[at - 1] == '"' || text[at - 1] == '-' || text[end] == '-');
      result += is_id ? absl::StrCat("#", numbers_.try_emplace(word, numbers_.size()).first->second)
                      : word;
      at += word.size();
    }
    return result;
  }

 private:
  std::map<std::string, size_t> numbers_;
};

struct Mode {
  Mode(const client::Dialer& dial, const std::string& token) : relay(dial, token) {}

  std::vector<std::string> Play(const cli::Scenario& scenario,
                                const schema::ScenarioDef::Case& one) {
    for (const engine::Diagnostic& failure : cli::RunCase(scenario, one, stage))
      ADD_FAILURE() << failure.ToString();
    std::vector<std::string> lines;
    Renumbering renumbered;
    for (const std::vector<v1::Event>& world : relay.TakeEvents()) {
      for (const v1::Event& event : world) lines.push_back(renumbered(Text(event)));
    }
    return lines;
  }

  Relay relay;
  client::Client client{relay.address(), "unread"};
  cli::RemoteStage stage{client};
};

class ModesTest : public testing::Test {
 protected:
  const fs::path data_ = NewFolder();
  const Service up_ = Service::Up(data_);
  const std::string token_ = Token("admin", data_);
};

TEST_F(ModesTest, EveryScenarioGivesTheSameEvents) {
  Mode online(client::WebSocket("ws://" + up_.web_address()), token_);
  Mode offline(client::LocalBackend::Create(BundleOf("none", "tags: [A]"))
                   ->Dial(client::LocalCaller::Admin()),
               "unread");
  size_t cases = 0;
  size_t events = 0;
  for (const std::string_view folder : {"examples", "tests/scenarios"}) {
    const std::vector<fs::path> paths = cli::FindScenarios(SourcePath(folder)).value();
    for (const fs::path& path : paths) {
      const auto scenario = cli::ReadScenario(path);
      ASSERT_THAT(scenario->errors, testing::IsEmpty()) << path;
      ASSERT_TRUE(online.stage.UsePack(scenario->pack).ok() &&
                  offline.stage.UsePack(scenario->pack).ok());
      for (const schema::ScenarioDef::Case& one : scenario->def.cases()) {
        const std::vector<std::string> expected = online.Play(*scenario, one);
        const std::vector<std::string> got = offline.Play(*scenario, one);
        const auto [left, right] = std::ranges::mismatch(expected, got);
        EXPECT_EQ(left == expected.end() ? "" : *left, right == got.end() ? "" : *right)
            << path << ": " << one.name();
        ++cases;
        events += expected.size();
      }
    }
  }
  EXPECT_GT(cases, 500);
  EXPECT_GT(events, 10 * cases);
  RecordProperty("cases", static_cast<int>(cases));
  RecordProperty("events", static_cast<int>(events));
}

TEST_F(ModesTest, AWorldAndACharacterGoFromASaveToAGatewayAndBack) {
  const fs::path folder = NewFolder();
  OutputOf({"arbiter", "bundle", SourcePath("examples/realm"), folder / "realm.pack"});
  LibraryRig first;
  ASSERT_EQ(first.Publish(ReadFile(folder / "realm.pack")), ARBITER_OK);
  first.Call("create_world { world: 'town' pack: 'realm' clock: CLOCK_MANUAL }");
  first.Run("town",
            "spawn { entity: 'rat' archetype: 'Young Rat' attributes { key: 'Health' value: 3 } }");
  first.Call(
      "create_character { pack: 'realm' spawn { entity: 'ann' archetype: 'Warrior' player: 'ann' "
      "attributes { key: 'Gold' value: 77 } } }");
  LibraryRig offline;
  ASSERT_EQ(offline.Load(first.Save()), ARBITER_OK);

  const Caller admin(up_.address(), token_);
  const client::Client client(up_.address(), token_);
  v1::SessionRequest request;
  v1::ImportRequest& import = *request.mutable_import();
  import.set_world("uploaded");
  for (const std::string_view what : {"world: 'town'", "world: 'home:ann' entity: 'ann'"}) {
    import.set_archive(offline.Call(absl::StrCat("export { ", what, " }")).export_().archive());
    ASSERT_TRUE(client.Call(&Stub::Import, import).ok());
  }
  EXPECT_EQ(admin.Number("uploaded", "rat.Health + ann.Gold"), 80);

  admin.Execute("uploaded", "set { entity: 'ann' attribute: 'Gold' base: 100 }").value();
  import.set_world("downloaded");
  import.set_archive(admin.Call(&Stub::Export, "world: 'uploaded'")->archive());
  EXPECT_TRUE(offline.Call(request).has_import());
  EXPECT_EQ(offline.Number("downloaded", "rat.Health + ann.Gold"), 103);
  import.set_world("town");
  import.set_entity("ann2");
  import.set_archive(admin.Call(&Stub::Export, "world: 'uploaded' entity: 'ann'")->archive());
  EXPECT_TRUE(offline.Call(request).has_import());
  EXPECT_EQ(offline.Number("town", "ann2.Gold"), 100);
}

}  // namespace
}  // namespace arbiter::test
