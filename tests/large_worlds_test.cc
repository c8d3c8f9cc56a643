// Work on a whole large world: upgrades, exports, imports and snapshots.

#include <cstddef>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

constexpr std::string_view kCrowdPack = R"yaml(
attribute_sets: {Stats: {Power: 1}}
properties: {Note: text}
effects:
  Might: {duration: infinite, modifiers: [{attribute: Power, value: 10}]}
abilities:
  Rest: {steps: [wait: 5s]}
archetypes:
  Unit: {attribute_sets: [Stats], effects: [Might], abilities: [Rest]}
)yaml";

class LargeWorlds : public testing::Test {
 protected:
  LargeWorlds() {
    Publish(std::string(kCrowdPack));
    CHECK_OK(admin_.Call(&Stub::CreateWorld,
                         "world: 'w' pack: 'game' clock: CLOCK_MANUAL record: true"));
  }

  void Publish(const std::string& text) const {
    auto request = Parse<v1::PublishPackRequest>("name: 'game' files { path: 'pack.yaml' }");
    request.mutable_files(0)->set_text(text);
    CHECK_OK(admin_.Call(&Stub::PublishPack, Text(request)));
  }

  // Each has a note of this many random letters, which do not compress.
  void Spawn(int count, size_t note_size) const {
    constexpr int kInAGroup = 500;
    std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): tests repeat exactly.
    for (int first = 0; first < count; first += kInAGroup) {
      v1::ExecuteRequest request;
      request.set_world("w");
      for (int i = first; i < first + kInAGroup; ++i) {
        v1::Spawn& spawn =
            *request.mutable_command()->mutable_atomic()->add_commands()->mutable_spawn();
        spawn.set_entity(absl::StrCat("e", i));
        spawn.set_archetype("Unit");
        std::string& note = *(*spawn.mutable_properties())["Note"].mutable_text();
        while (note.size() < note_size) note += static_cast<char>('a' + random() % 26);
      }
      v1::ExecuteResponse response;
      CHECK(admin_.stub().Execute(admin_.StreamContext().get(), request, &response).ok());
      CHECK(response.outcome().accepted());
    }
  }

  std::string Say(std::vector<std::string> words) const {
    words.insert(words.begin(), {"ARBITER_SERVER=" + up_.address(), "arbiter"});
    const Finished finished = RunToEnd(words, folder_);
    EXPECT_EQ(finished.code, 0) << finished.output;
    return finished.output;
  }

  static v1::Snapshot NextSnapshot(Watcher& watcher) {
    v1::WatchResponse whole;
    do {
      const v1::WatchResponse piece = watcher.Next();
      CHECK(!piece.world().empty()) << watcher.Finish();
      if (piece.has_snapshot()) whole.MergeFrom(piece);
    } while (whole.cursor().empty());
    return whole.snapshot();
  }

  std::filesystem::path folder_ = NewFolder();
  Service up_ = Service::Up(folder_ / ".arbiter", {"--player-backlog-bytes=1000000"});
  Caller admin_{up_.address(), Token("admin", folder_ / ".arbiter")};
  Caller player_{up_.address(), PlayerToken("ann", folder_ / ".arbiter")};
};

TEST_F(LargeWorlds, AnUpgradeKeepsRunningRequestsAndSendsWatchersASnapshot) {
  Spawn(5000, 500);
  const v1::Outcome rest = admin_.Execute("w", "activate { entity: 'e7' ability: 'Rest' }").value();
  Watcher server(admin_, "worlds: 'w'");
  Watcher player(player_, "worlds: 'w'");
  for (Watcher* watcher : {&server, &player})
    ASSERT_EQ(NextSnapshot(*watcher).entities_size(), 5000);

  Publish(absl::StrReplaceAll(kCrowdPack, {{"value: 10", "value: 20"}}));
  ASSERT_THAT(admin_.Call(&Stub::UpgradeWorld, "world: 'w' pack: 'game'"), Succeeds());
  for (Watcher* watcher : {&server, &player}) {
    const v1::Snapshot snapshot = NextSnapshot(*watcher);
    EXPECT_EQ(snapshot.cause(), v1::Snapshot::CAUSE_UPGRADED);
    ASSERT_EQ(snapshot.entities_size(), 5000);
    EXPECT_EQ(snapshot.entities(4999).attributes().at("Power").current(), 21);
  }

  up_.process().Stop();
  up_ = Service::Up(folder_ / ".arbiter");
  const Caller again(up_.address(), Token("admin", folder_ / ".arbiter"));
  EXPECT_EQ(again.Number("w", "e4999.Power"), 21);
  again.Execute("w", "advance { by { seconds: 5 } }").value();
  EXPECT_THAT(
      again
          .Call(&Stub::GetRequest, absl::StrCat("world: 'w' request_id: '", rest.request_id(), "'"))
          .value(),
      Has("outcome { completion { ending: ENDING_COMPLETED } }"));
}

TEST_F(LargeWorlds, AnExportPastTheLimitOfAMessageIsImportedAndReplayed) {
  Spawn(9000, 4000);
  Say({"world", "export", "w", "w.bin"});
  EXPECT_GT(std::filesystem::file_size(folder_ / "w.bin"), 32 << 20);
  EXPECT_THAT(Say({"world", "import", "copy", "w.bin"}), testing::HasSubstr("9000 entities"));
  for (const char* id : {"e0", "e8999"})
    EXPECT_EQ(Say({"entity", "show", "copy", id}), Say({"entity", "show", "w", id}));
  Say({"world", "export", "w", "journal.bin", "--journal"});
  EXPECT_THAT(Say({"replay", "journal.bin"}), testing::HasSubstr("9000 entities as exported"));

  const std::string token = admin_.Call(&Stub::Export, "world: 'w'").value().next_page_token();
  EXPECT_THAT(admin_.Call(&Stub::Export, absl::StrCat("world: 'copy' page_token: '", token, "'")),
              FailsWith(absl::StatusCode::kNotFound, "start again"));
}

}  // namespace
}  // namespace arbiter::test
