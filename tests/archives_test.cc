// Versions, exports, imports and replay, as a person types them.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/host/archive_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/process.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

class Archives : public testing::Test {
 protected:
  Archives() {
    Say({"pack", "push", v1_, "--name", "game"});
    Say({"world", "create", "w", "game", "--manual-clock", "--record"});
    for (const char* id : {"ann", "bob"}) Say({"entity", "spawn", "w", id, "Mage"});
    Say({"apply", "w", "bob", "Burn"});
    Say({"activate", "w", "ann", "Fireball", "--target", "bob"});
    Say({"advance", "w", "500ms"});
  }

  Finished Try(Words words) const {
    words.insert(words.begin(), {"ARBITER_SERVER=" + up_.address(), "arbiter"});
    return RunToEnd(words, folder_);
  }
  std::string Say(const Words& words) const {
    const Finished finished = Try(words);
    EXPECT_EQ(finished.code, 0) << finished.output;
    return finished.output;
  }

  const std::string v1_ = SourcePath("examples/patch/v1.yaml");
  const std::string v2_ = SourcePath("examples/patch/v2.yaml");
  std::filesystem::path folder_ = NewFolder();
  Service up_ = Service::Up(folder_ / ".arbiter");
};

TEST_F(Archives, PacksAreListedComparedAndRolledOut) {
  const std::string old_id = Say({"pack", "list"}).substr(0, 32);
  Say({"pack", "push", v2_, "--name", "game"});
  EXPECT_THAT(Say({"pack", "list"}),
              ContainsRegex("Z  game\n" + old_id + " .*Z  game \\(earlier\\)\n$"));
  EXPECT_EQ(Say({"pack", "diff", v1_, old_id}), "the rules are the same\n");
  EXPECT_THAT(
      Say({"pack", "diff", old_id, "game"}),
      AllOf(HasSubstr("~ effects.Burn.modifiers[0].value: -10 -> -5\n"),
            HasSubstr("- effects.Curse\n"), HasSubstr("+ archetypes.Mage.abilities[Ward]\n"),
            testing::Not(HasSubstr("An upgrade can be refused")),
            HasSubstr("A rollback can be refused for a world that has:\n  effect \"Warded\"")));

  Say({"world", "create", "w2", old_id});
  EXPECT_THAT(
      Say({"world", "upgrade", "w", "game", "--dry-run"}),
      AllOf(HasSubstr(old_id), HasSubstr("ability \"Ward\" is newly given (ann and 1 more)")));
  EXPECT_THAT(Say({"world", "upgrade", "w*", "game", "--from", old_id}),
              HasSubstr("2 of 2 worlds upgraded"));
  Say({"activate", "w", "ann", "Ward"});
  EXPECT_THAT(Try({"world", "rollback", "w", "--dry-run"}),
              FieldsAre(1, HasSubstr("effect \"Warded\" is not in the other pack")));
  EXPECT_THAT(Say({"world", "rollback", "w2"}), HasSubstr(old_id));
}

TEST_F(Archives, AWorldGoesOnInAnotherDeploymentWhereItWas) {
  Say({"world", "export", "w", "w.bin"});
  EXPECT_THAT(Try({"world", "export", "w", "w.bin"}), FieldsAre(1, HasSubstr("is already there")));
  EXPECT_THAT(Try({"world", "import", "w", "w.bin"}), FieldsAre(1, HasSubstr("already exists")));

  const std::filesystem::path data = NewFolder();
  const Service other = Service::Up(data);
  const auto there = [&](Words words) {
    words.insert(words.end(), {"--server", other.address(), "--data", data});
    return Say(words);
  };
  there({"world", "import", "copy", "w.bin"});
  Say({"advance", "w", "2s"});
  there({"advance", "copy", "2s"});
  EXPECT_EQ(there({"evaluate", "copy", "bob.Health"}), "50\n");
  EXPECT_EQ(there({"entity", "show", "copy", "ann"}), Say({"entity", "show", "w", "ann"}));
}

TEST_F(Archives, AnEntityIsCopiedAndItsOriginalIsUntouched) {
  Say({"entity", "export", "w", "ann", "ann.bin"});
  EXPECT_EQ(Say({"evaluate", "w", "ann.running(Fireball)"}), "1\n");
  EXPECT_THAT(Try({"entity", "import", "w", "ann.bin"}),
              FieldsAre(1, HasSubstr("is already in the world")));
  EXPECT_THAT(Try({"world", "import", "x", "ann.bin"}), FieldsAre(1, HasSubstr("is of an entity")));
  EXPECT_THAT(Say({"entity", "import", "w", "ann.bin", "--id", "twin", "--at", "3,4"}),
              HasSubstr("twin is in w: 3 entities"));
  EXPECT_EQ(Say({"evaluate", "w",
                 "twin.cooldown(Fireball) + twin.items(Potion) + twin.running(Fireball)"}),
            "5.5\n");
}

TEST_F(Archives, AFileThatIsNotWholeIsRefused) {
  Say({"world", "export", "w", "w.bin"});
  const std::string bytes = ReadFile(folder_ / "w.bin");
  for (const auto& [damaged, cause] : std::vector<std::pair<std::string, std::string>>{
           {bytes.substr(0, bytes.size() - 1), "cut short"},
           {absl::StrReplaceAll(bytes, {{"\n", "\r\n"}}), "copy it as binary"},
           {"", "is not an export"}}) {
    WriteFile(folder_ / "bad.bin", damaged);
    EXPECT_THAT(Try({"world", "import", "x", "bad.bin"}), FieldsAre(1, HasSubstr(cause)));
  }
}

TEST_F(Archives, ARecordedWorldIsReplayedThroughUpgradesAndMoves) {
  Say({"pack", "push", v2_, "--name", "game"});
  Say({"world", "upgrade", "w", "game"});
  Say({"advance", "w", "5s"});
  const auto settled = [&](const Words& move, const std::string& where) {
    Say(move);
    EXPECT_TRUE(Eventually([&] { return Try({"entity", "locate", "bob"}).output == where; }));
  };
  settled({"entity", "park", "w", "bob"}, "parked in home:bob\n");
  settled({"entity", "resume", "bob", "w"}, "in w\n");
  const std::string id =
      FindAll(Say({"apply", "w", "bob", "Burn", "--json"}), R"re("requestId":"(\w+)")re").at(0);
  Say({"world", "export", "w", "w.bin", "--journal"});

  EXPECT_THAT(
      Say({"replay", "w.bin", "--explain", id.substr(0, 8)}),
      AllOf(HasSubstr("apply Burn to bob"),
            ContainsRegex(
                "replayed 8 commands in [0-9]+ commits, and found 2 entities as exported")));
  EXPECT_THAT(Try({"replay", "w.bin", "--explain", "zz"}),
              FieldsAre(1, HasSubstr("no command in that range")));

  const std::string file = ReadFile(folder_ / "w.bin");
  std::string_view rest = file;
  internal::Archive tampered = engine::ReadArchive(rest).value();
  const std::vector entities = engine::EntitiesOf(tampered).value();
  tampered.mutable_entities()->Assign(entities.begin(), entities.end());
  tampered.clear_entity_pages();
  tampered.mutable_entities(0)->mutable_attributes(1)->set_base(1);
  WriteFile(folder_ / "bad.bin", absl::StrCat(engine::WriteArchive(tampered), rest));
  EXPECT_THAT(Try({"replay", "bad.bin"}),
              FieldsAre(1, HasSubstr("entity \"ann\" comes out differently")));
}

TEST_F(Archives, ResumingACharacterThatIsLoggedInSaysWhereItIs) {
  Say({"entity", "park", "w", "bob"});
  const Words resume = {"entity", "resume", "bob", "w", "--request-key", "login"};
  ASSERT_TRUE(Eventually(
      [&] { return Try({"entity", "locate", "bob"}).output == "parked in home:bob\n"; }));
  Say(resume);
  ASSERT_TRUE(Eventually([&] { return Try({"entity", "locate", "bob"}).output == "in w\n"; }));

  EXPECT_THAT(Try({"entity", "resume", "bob", "w"}),
              FieldsAre(1, HasSubstr("\"bob\" is not parked: it is in w\n")));
  EXPECT_EQ(Try(resume).code, 0);
}

TEST_F(Archives, WorldsAreListedByPrefixAndHomesOnlyIfAskedFor) {
  for (const char* id : {"hom", "homer", "zone-1", "zone-2", "zone."})
    Say({"world", "create", id, "game"});
  Say({"entity", "park", "w", "bob"});
  ASSERT_TRUE(Eventually(
      [&] { return Try({"entity", "locate", "bob"}).output == "parked in home:bob\n"; }));
  EXPECT_EQ(Say({"world", "list"}), "hom\nhomer\nw\nzone-1\nzone-2\nzone.\n");
  EXPECT_EQ(Say({"world", "list", "--prefix", "zone-"}), "zone-1\nzone-2\n");
  EXPECT_EQ(Say({"world", "list", "--prefix", "hom"}), "hom\nhomer\n");
  EXPECT_EQ(Say({"world", "list", "--prefix", "hom", "--homes"}), "hom\nhome:bob\nhomer\n");
  EXPECT_EQ(Say({"world", "list", "--prefix", "home:"}), "home:bob\n");
}

TEST_F(Archives, AWorldThatIsNotRecordedHasNoJournalToExport) {
  Say({"world", "create", "plain", "game"});
  EXPECT_THAT(Try({"world", "export", "plain", "plain.bin", "--journal"}),
              FieldsAre(1, HasSubstr("--record")));
}

TEST_F(Archives, AnExportOfEachFormatIsImportedAndReplayed) {
  Say({"advance", "w", "2s"});
  for (const std::string format : {"format-1", "format-2"}) {
    SCOPED_TRACE(format);
    const std::string file = SourcePath("tests/exports/" + format + ".bin");
    EXPECT_THAT(Say({"replay", file}), HasSubstr("found 2 entities as exported"));
    Say({"world", "import", format, file});
    Say({"advance", format, "2s"});
    for (const char* id : {"ann", "bob"})
      EXPECT_EQ(Say({"entity", "show", format, id}), Say({"entity", "show", "w", id}));
  }
}

TEST_F(Archives, ARealTimeWorldIsReplayedFromAnEarlierExport) {
  Say({"world", "export", "w", "w.bin"});
  Say({"world", "create", "live", "game", "--record"});
  Say({"entity", "spawn", "live", "ann", "Mage"});
  Say({"world", "export", "live", "first.bin"});
  Say({"apply", "live", "ann", "Burn"});
  ASSERT_TRUE(
      Eventually([&] { return Say({"evaluate", "live", "ann.Health < 100"}) == "true\n"; }));
  Say({"world", "export", "live", "second.bin", "--journal"});
  EXPECT_THAT(Say({"replay", "second.bin", "--from", "first.bin"}),
              HasSubstr("replayed 1 command in "));
  EXPECT_THAT(Try({"replay", "second.bin", "--from", "w.bin"}),
              FieldsAre(1, HasSubstr("does not lead from")));
}

}  // namespace

}  // namespace arbiter::test
