// The subcommands for people, as typed beside an `arbiter up`.

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/json/json.h"
#include "gtest/gtest.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"
#include "tests/harness/web.h"

namespace arbiter::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Words = std::vector<std::string>;

class LiveCommands : public testing::Test {
 protected:
  LiveCommands() {
    Say({"pack", "push", SourcePath("examples/loot")});
    Say({"world", "create", "camp", "loot", "--manual-clock"});
    Say({"entity", "spawn", "camp", "ann", "Adventurer", "--player", "ann", "--at", "0,0"});
    Say({"entity", "spawn", "camp", "shop", "Shop", "--at", "-100,0,5"});
  }

  // It has no token, and finds the key of the `up` in its folder.
  Words Typed(Words words) const {
    words.insert(words.begin(), {"ARBITER_SERVER=" + up_.address(), "arbiter"});
    return words;
  }
  Finished Try(const Words& words) const { return RunToEnd(Typed(words), folder_); }
  std::string Say(const Words& words) const { return OutputOf(Typed(words), folder_); }

  std::filesystem::path folder_ = NewFolder();
  Service up_ = Service::Up(folder_ / ".arbiter");
};

TEST_F(LiveCommands, AFormulaThatFailsIsAnError) {
  EXPECT_THAT(Try({"evaluate", "camp", "ann.Helth"}),
              testing::FieldsAre(1, HasSubstr(R"(did you mean "Health")")));
}

TEST_F(LiveCommands, LoadCountsEveryCommandAndLeavesNoWorldBehind) {
  Say({"pack", "push", SourcePath("examples/arena")});
  // Ten batches, of an advance and three attacks.
  EXPECT_THAT(Say({"load", "arena", "Monster", "Attack", "--worlds=2", "--entities=3",
                   "--advance=1h", "--rate=400", "--time=95ms"}),
              testing::AllOf(HasSubstr(" 40 accepted\n"), HasSubstr("#"), HasSubstr("p99")));
  EXPECT_THAT(Say({"load", "arena", "Monster", "Skill", "--worlds=1", "--entities=2", "--rate=200",
                   "--time=45ms", "--json"}),
              HasSubstr(R"("refused":{"not_granted":10})"));
  EXPECT_THAT(Try({"load", "arena", "Monster", "Atack"}),
              testing::FieldsAre(1, HasSubstr(R"(did you mean "Attack")")));
  EXPECT_THAT(Say({"world", "list"}), Not(HasSubstr("load-")));
}

TEST_F(LiveCommands, APurchaseIsGrantedOnceWhereverTheCharacterIs) {
  EXPECT_EQ(Say({"character", "create", "cy", "loot", "Adventurer", "--player", "cy"}),
            "parked in home:cy\n");
  const Words buy = {"character", "give", "cy", "Key", "8", "--receipt", "order 1"};
  EXPECT_THAT(Say(buy), Not(HasSubstr("repeat")));
  Say({"entity", "resume", "cy", "camp"});
  EXPECT_THAT(Say(buy), HasSubstr("a repeat"));
  EXPECT_THAT(Say({"character", "show", "cy"}),
              AllOf(StartsWith("in camp\n"), ContainsRegex("inbox\n.*Key"),
                    ContainsRegex("receipts\n.*order 1")));
  Say({"character", "execute", "cy", R"({"removeItems": {"item": "Key", "count": 6}})"});
  Say({"character", "execute", "cy", R"({"claimMail": {}})", "--json"});
  EXPECT_EQ(Say({"evaluate", "camp", "cy.items(Key)"}), "2\n");
  EXPECT_THAT(Try({"character", "give", "cy", "Key", "--receipt", ""}),
              FieldsAre(2, HasSubstr("is empty")));
  EXPECT_THAT(Try({"character", "show", "ann"}), FieldsAre(1, HasSubstr("there is no \"ann\"")));
}

TEST_F(LiveCommands, BansAreListedUntilTheyAreLifted) {
  EXPECT_THAT(Say({"ban", "eve", "--for", "72h", "--reason", "a\nb"}),
              ContainsRegex("eve\" is banned until 2.*a.nb"));
  Say({"ban", "bot", "--of-server"});
  Say({"unban", "eve"});
  EXPECT_THAT(Say({"bans"}),
              AllOf(StartsWith("server \"bot\" is banned for good"), Not(HasSubstr("eve"))));
}

TEST_F(LiveCommands, ATimeCanBeInDays) {
  Say({"advance", "camp", "1.5d"});
  EXPECT_EQ(Say({"evaluate", "camp", "now"}), "129600\n");
}

TEST_F(LiveCommands, ShowAnEntitysState) {
  EXPECT_EQ(Say({"give", "camp", "ann", "Gold", "060"}), "completed\n");
  EXPECT_EQ(Say({"activate", "camp", "ann", "Buy", "--target", "shop", "--parameter", "potions=2"}),
            "completed, sold true\n");
  Say({"give", "camp", "ann", "Sword", "--container", "Hand"});
  Say({"apply", "camp", "ann", "Strike", "--source", "ann"});
  Say({"execute", "camp", R"({"useItem": {"entity": "ann", "item": "Potion"}})"});
  Say({"advance", "camp", "1.5s"});
  EXPECT_EQ(Say({"entity", "show", "camp", "ann"}),
            R"(ann (Adventurer) at point(0, 0, 0), player "ann"
  attributes
    Attack 50, base 10
    Health 80
  effects
    Sharp from ann
    cooldown(Drink) from ann, 3.5s left
  abilities
    Unlock
    Buy
    Slash
  Bag, 6 slots, weight up to 20
    [0] 10 Gold
    [1] 1 Potion
  Hand, 1 slot
    [0] 1 Sword, durability 2
  Torso, 1 slot
)");
  EXPECT_EQ(Say({"evaluate", "camp", "shop.items(Gold)"}), "50\n");
  EXPECT_THAT(Say({"world", "show", "camp"}), StartsWith("camp: 2 entities at 1.5s, manual clock"));
}

TEST_F(LiveCommands, JsonHasItsKeysInOrderFromTheProgramAndTheWebPort) {
  const std::string pack = SourcePath("examples/loot");
  EXPECT_THAT(FindAll(Say({"check", pack, "--json"}), R"re(\n "(\w+)":)re"),
              testing::ElementsAre("abilities", "archetypes", "attributes", "curves", "effects",
                                   "errors", "items", "ok", "tags", "warnings"));
  EXPECT_THAT(Say({"pack", "diff", pack, SourcePath("examples/arena"), "--json"}),
              ContainsRegex(R"(^\{"blocksRollback":.*"blocksUpgrade":.*"differences":)"));

  for (const char* item : {"Gold", "Potion", "Arrow", "Key"}) Say({"give", "camp", "ann", item});
  const auto in_order =
      ContainsRegex(R"("Attack":.*"Health":.*"Bag":.*"0":.*"1":.*"2":.*"3":.*"Hand":.*"Torso":)");
  EXPECT_THAT(Say({"entity", "show", "camp", "ann", "--json"}), in_order);
  const Headers admin = Bearer(Token("admin", folder_ / ".arbiter"));
  EXPECT_THAT(WebCall(up_.web_address(), "POST", "/v1/GetEntity", admin,
                      R"({"world": "camp", "entity": "ann"})")
                  .body,
              in_order);
  EXPECT_THAT(
      WebCall(up_.web_address(), "POST", "/v1/Watch", admin, R"({"worlds": ["camp"]})").body,
      in_order);
}

TEST_F(LiveCommands, ListsHaveEveryPage) {
  std::string spawns;
  for (int i = 0; i < 600; ++i)
    absl::StrAppend(&spawns, "commands { spawn { entity: 'e", i, "' } }");
  const Caller admin(up_.address(), Token("admin", folder_ / ".arbiter"));
  ASSERT_TRUE(admin.Execute("camp", "atomic { " + spawns + " }").value().accepted());
  ASSERT_NE(admin.Call(&Stub::ListEntities, "world: 'camp'").value().next_page_token(), "");
  Say({"entity", "despawn", "camp", "e7"});

  v1::ListEntitiesResponse all;
  ASSERT_TRUE(
      google::protobuf::json::JsonStringToMessage(Say({"entity", "list", "camp", "--json"}), &all)
          .ok());
  EXPECT_EQ(all.entities_size(), 601);
  EXPECT_EQ(all.next_page_token(), "");
  EXPECT_THAT(Say({"entity", "list", "camp"}), HasSubstr("shop (Shop) at point(-100, 0, 5)\n"));
  EXPECT_EQ(Say({"world", "list"}), "camp\n");
}

TEST_F(LiveCommands, AWatchPrintsEventsUntilItsWorldIsDeleted) {
  Process watch(Typed({"watch", "camp", "--entity", "ann"}), folder_);
  watch.Await("(camp): 1 entity");
  Say({"give", "camp", "shop", "Key"});
  Say({"give", "camp", "ann", "Arrow", "5"});
  Say({"apply", "camp", "ann", "Strike", "--source", "ann"});
  watch.Await("(Health) 100 -> 90");
  Say({"world", "delete", "camp"});
  EXPECT_EQ(watch.Wait(), 0);
  EXPECT_THAT(watch.output(), AllOf(ContainsRegex(R"(0.000s  \w{8}  ann +Bag\[0\] 5 Arrow)"),
                                    HasSubstr("world_deleted"), Not(HasSubstr("Key"))));
}

TEST_F(LiveCommands, ADryRunAndARepeatChangeNothing) {
  EXPECT_THAT(Say({"give", "camp", "ann", "Mail", "3", "--dry-run"}),
              AllOf(HasSubstr("no room for 2 Mail"), testing::EndsWith("it would be accepted\n")));
  for (int i = 0; i < 2; ++i) Say({"give", "camp", "ann", "Key", "--request-key", "once"});
  EXPECT_EQ(Say({"evaluate", "camp", "ann.items(Mail) == 0 and ann.items(Key) == 1"}), "true\n");
  EXPECT_THAT(Say({"apply", "camp", "ann", "Strike", "--source", "ann", "--explain"}),
              HasSubstr("pack.yaml:"));
}

TEST_F(LiveCommands, RefusalsAndMistakesNameTheirCause) {
  const auto expect = [&](const Words& words, int code, const std::string& part) {
    EXPECT_THAT(Try(words), FieldsAre(code, HasSubstr(part)));
  };
  expect({"activate", "camp", "ann", "Slash"}, 1, "refused, not_granted: ");
  expect({"activate", "camp", "ann", "Buy", "--as-player", "bob"}, 1, "has no entity");
  expect({"activate", "camp", "ann", "Buy", "--target", "shop", "--target", "[shop]"}, 1,
         R"("[shop]" is not in the world)");
  expect({"activate", "camp", "ann", "Buy", "--parameter", "potions"}, 1, "NAME=FORMULA");
  expect({"give", "camp", "ann", "Potin"}, 1, R"(did you mean "Potion")");
  expect({"give", "camp", "ann", "Potion", "0"}, 2, "COUNT: expected a whole number");
  expect({"give", "camp", "\xff", "Potion"}, 2, "ENTITY: is not UTF-8");
  expect({"advance", "camp", "5"}, 2, "TIME: expected a time");
  expect({"execute", "camp", R"({"despwan": {}})"}, 1, "despwan");
  expect({"watch", "cmap"}, 1, "cmap");
  expect({"world", "list", "--data", "elsewhere"}, 1, "--token");
}

}  // namespace
}  // namespace arbiter::test
