// What the history keeps and answers, and what support can do with it, through real services.

#include <csignal>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/testing/protos.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "protocol/value_text.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/postgres_server.h"
#include "tests/harness/recorded_game.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

using absl::StatusCode;
using absl::StrCat;
using testing::ElementsAre;

using testing::HasSubstr;

using Texts = std::vector<std::string>;

class HistoryTest : public testing::Test {
 protected:
  RecordedGame& Start(const Texts& resolver_flags = {}, const Texts& recorder_flags = {}) {
    game_.emplace(redis_, "sqlite:" + file_.string(), resolver_flags, recorder_flags).Furnish();
    return *game_;
  }

  RedisServer redis_;
  const std::filesystem::path file_ = NewFolder() / "history.sqlite";
  std::optional<RecordedGame> game_;
};

constexpr std::string_view kGiveSword = "add_items { item: 'Sword' }";
constexpr std::string_view kGiveGems = "add_items { item: 'Gem' count { value: 5 } }";

TEST_F(HistoryTest, SaysWhoAskedAndWhyAndAZoneChangeIsNoLoot) {
  const RecordedGame& game = Start();
  game.Tell("ann", kGiveSword, "receipt: 'order 1'");
  game.Send("ann", "town");
  const Caller ann(game.gateway.address(), PlayerToken("p-ann"));
  for (const char* ability : {"Wave", "Fumble", "Reforge"})
    ann.Execute("town", StrCat("activate { entity: 'ann' ability: '", ability, "' }")).value();
  game.Tell("ann", "move_items { item: 'Sword' to_container: 'Belt' }");
  const std::string dig =
      ann.Execute("town", "activate { entity: 'ann' ability: 'Dig' }").value().request_id();
  ASSERT_TRUE(Eventually([&] { return game.Number("ann", "items(Gem)") == 2; }));
  game.Send("ann", "cave");
  game.admin.Execute("cave", "despawn { entity: 'ann' }").value();

  EXPECT_THAT(game.Lines("entity: 'ann'"),
              ElementsAre("ann character_created", "ann attribute_changed Gold 100",
                          "ann item_created Sword 1", "ann character_left town",
                          "ann character_arrived home:ann", "ann item_created Sword 1",
                          "ann item_destroyed Sword -1", "ann item_created Gem 2", "ann event Dug",
                          "ann character_left cave", "ann character_arrived town",
                          "ann item_destroyed Gem -2", "ann item_destroyed Sword -1",
                          "ann attribute_changed Gold -100", "ann character_gone"));
  EXPECT_THAT(game.Entries("name: 'Sword'").entries(0),
              Has("world: 'home:ann' player: 'p-ann' cause: 'add_items' caller: 'server:server' "
                  "receipt: 'order 1' balance: 1"));
  EXPECT_THAT(
      game.Entries("name: 'Dug'").entries(0),
      Has(StrCat("world: 'town' cause: 'timer' rule: 'Dig' caller: 'player:p-ann' request_id: '",
                 dig,
                 "' fields { key: 'depth' value { number: 3 } } fields { key: 'what' value { text: "
                 "'Gem' } }")));
  EXPECT_THAT(game.Lines("kinds: KIND_ADMIN_ACTION"),
              ElementsAre(" admin_action publish_pack", " admin_action create_world",
                          " admin_action create_world", " admin_action despawn"));
}

TEST_F(HistoryTest, ListsAPlayersCharactersInPagesAndRecordsWhatSupportGrants) {
  const RecordedGame& game = Start();
  game.server
      .Call(&Stub::CreateCharacter,
            "pack: 'game' spawn { entity: 'alt' archetype: 'Hero' player: 'p-ann' }")
      .value();
  const Caller support(game.gateway.address(), Token("support"));
  support
      .Call(&Stub::Execute,
            StrCat("character: 'alt' receipt: 'ticket 7' command { ", kGiveSword, " }"))
      .value();
  EXPECT_THAT(game.Entries("player: 'p-ann' kinds: KIND_ADMIN_ACTION").entries(),
              ElementsAre(Has("name: 'add_items' caller: 'support:support'")));

  EXPECT_THAT(support.Call(&Stub::ListCharacters, "player: 'p-ann' page_size: 1").value(),
              Has("characters: 'alt' next_page_token: 'alt'"));
  EXPECT_EQ(Text(support.Call(&Stub::ListCharacters, "player: 'p-ann' page_token: 'alt'").value()),
            R"(characters: "ann" )");
}

TEST_F(HistoryTest, PairsBothSidesOfWhatChangesHands) {
  const RecordedGame& game = Start();
  for (const char* name : {"ann", "bob"}) game.Send(name, "town");
  game.Tell("ann", kGiveGems);
  game.Tell("ann", "move_items { item: 'Gem' count { value: 2 } to: 'bob' }");
  game.Mail("ann", "bob",
            "items { key: 'Gem' value: 1 } amounts { key: 'Gold' value: 30 } amounts { key: "
            "'Tokens' value: 4 }");
  game.Tell("bob", "claim_mail {}");

  EXPECT_THAT(game.Lines("name: 'Gem'"),
              ElementsAre("ann item_created Gem 5", "ann item_given Gem -2 bob",
                          "bob item_received Gem 2 ann", "ann item_given Gem -1 bob",
                          "bob item_received Gem 1 ann"));
  EXPECT_THAT(game.Lines("name: 'Gold' world: 'town'"),
              ElementsAre("ann amount_given Gold -30 bob", "bob amount_received Gold 30 ann"));
  EXPECT_THAT(game.Lines("name: 'Tokens'"),
              ElementsAre("ann amount_given Tokens -4 bob", "bob amount_received Tokens 4 ann"));
  EXPECT_EQ(game.Arbiter({"holders", "Gem"}),
            "1  bob  3  (player p-bob)\n2  ann  2  (player p-ann)\n");
  EXPECT_EQ(game.Arbiter({"ranking", "Gold", "--top", "1"}), "1  bob  130  (player p-bob)\n");
  EXPECT_THAT(game.Arbiter({"ranking", "Tokens"}),
              HasSubstr("no character has a recorded attribute"));
  EXPECT_THAT(
      game.Arbiter({"history", "--entity", "bob", "--item", "Gem", "--since", "1h", "--last", "1"}),
      testing::ContainsRegex("town  bob gets 1 Gem .* from ann by mail  .delivery"));
  EXPECT_THAT(game.Arbiter({"history", "--since", "2027-01-31 18:00"}), HasSubstr("with its zone"));
  EXPECT_THAT(game.Arbiter({"history", "--entity", ""}), HasSubstr("is empty"));
}

TEST_F(HistoryTest, TheFeedMissesNothingWhileItsReaderAndTheRecorderAreAway) {
  RecordedGame& game = Start();
  game.Send("ann", "town");
  game.Entries("");
  const std::string cursor = game.server.Call(&Stub::ReadEntries, "cursor: 'now'").value().cursor();
  game.recorder->process().Stop(SIGKILL);
  for (int i = 0; i < 5; ++i) game.Tell("ann", "add_items { item: 'Gem' }");
  EXPECT_THAT(game.Arbiter({"history", "--item", "Gem"}), HasSubstr("the history is behind"));
  game.StartRecorder();
  game.Entries("");

  const double commits =
      game.resolver.Metric(R"(arbiter_cache_lookups_total{cache="world",result="hit"})");
  EXPECT_THAT(FindAll(game.Arbiter({"feed", "--cursor", cursor, "--kind", "item_created"}),
                      "ann gets 1 Gem"),
              testing::SizeIs(5));
  EXPECT_EQ(game.resolver.Metric(R"(arbiter_cache_lookups_total{cache="world",result="hit"})"),
            commits);
}

TEST_F(HistoryTest, AtTheOutboxsBoundOnlyWhatWouldBeRecordedIsTurnedAway) {
  RecordedGame& game = Start({"--outbox-bytes=20000"});
  game.Send("ann", "town");
  game.Entries("");
  game.recorder->process().Stop();
  int changes = 0;
  while (game.Try("ann", StrCat("set { attribute: 'Gold' base: ", changes + 1, " }")).ok())
    ASSERT_LT(++changes, 1000);
  ASSERT_TRUE(Eventually([&] { return game.resolver.Metric("arbiter_outbox_bytes") > 0; }));
  while (game.resolver.Metric("arbiter_outbox_used_ratio") < 1)
    changes +=
        game.Try("ann", StrCat("set { attribute: 'Gold' base: ", changes + 1, " }")).ok() ? 1 : 0;

  for (const std::string_view command : {kGiveSword, std::string_view("park {}")})
    EXPECT_THAT(game.Try("ann", command, "receipt: 'r'"),
                FailsWith(StatusCode::kUnavailable, "the outbox is full"));
  game.Tell("ann", "activate { ability: 'Wave' }");
  game.Tell("ann", "set { attribute: 'Tokens' base: 1 }");

  game.StartRecorder();
  EXPECT_TRUE(Eventually([&] { return game.Try("ann", kGiveSword, "receipt: 'r'").ok(); }));
  EXPECT_EQ(game.Number("ann", "items(Sword)"), 1);
  EXPECT_THAT(game.Lines("name: 'Gold' world: 'town'"), testing::SizeIs(changes));
}

TEST_F(HistoryTest, ARestoreUndoesDestructionAndCopiesNothingThatChangedHands) {
  const RecordedGame& game = Start();
  for (const std::string_view command :
       {kGiveSword, kGiveGems, std::string_view("add_items { item: 'Case' }")})
    game.Tell("ann", command);
  const std::string sword = game.InstanceOf("ann", "Sword");
  const std::string box = game.InstanceOf("ann", "Case");
  game.Tell("ann", StrCat("move_items { item: 'Sword' into: '", box, "' }"));
  game.Send("ann", "town");
  const int64_t save = game.LastSave("ann");

  game.Tell("ann", StrCat("remove_items { instance: '", sword, "' }"));
  game.Tell("ann", "remove_items { item: 'Gem' count { value: 2 } }");
  game.Mail("ann", "bob",
            "items { key: 'Case' value: 1 } items { key: 'Gem' value: 1 } amounts { key: 'Tokens' "
            "value: 4 }");
  game.Tell("ann", "set { attribute: 'Gold' base: 0 }");
  game.Tell("ann", kGiveSword);
  game.Tell("ann", "add_items { item: 'Case' }", "receipt: 'paid'");
  EXPECT_THAT(
      game.Arbiter({"character", "compare", "ann", StrCat(save)}),
      HasSubstr(StrCat("item Case [", box,
                       "]: saved 1, now none, restored none; it has changed hands, to bob")));
  EXPECT_THAT(game.Restore("ann", save),
              FailsWith(StatusCode::kFailedPrecondition, "park it first"));
  EXPECT_THAT(game.Restore("bob", save), FailsWith(StatusCode::kNotFound, "has no save"));

  game.Send("ann", "");
  for (int again = 0; again < 2; ++again) {
    ASSERT_THAT(game.Restore("ann", save), Succeeds());

    EXPECT_EQ(game.InstanceOf("ann", "Sword"), sword);
    EXPECT_NE(game.InstanceOf("ann", "Case"), box);
    for (const auto& [of, amount] : {std::pair("items(Sword)", 1),
                                     {"items(Case)", 1},
                                     {"items(Gem)", 4},
                                     {"Gold", 100},
                                     {"Tokens", 6}})
      EXPECT_EQ(game.Number("ann", of), amount) << of;
  }
  EXPECT_TRUE(game.Tell("ann", "add_items { item: 'Case' }", "receipt: 'paid'").repeat());

  game.Mail("ann", "bob", "items { key: 'Sword' value: 1 }");
  ASSERT_THAT(game.Restore("ann", save), Succeeds());
  EXPECT_EQ(game.Arbiter({"holders", "Sword"}), "1  bob  1  (player p-bob)\n");
  game.Send("ann", "cave");
}

TEST_F(HistoryTest, ARestoreFillsTheBagAndNamesAllThatItCannotTakeBack) {
  const RecordedGame& game = Start();
  game.Tell("ann", kGiveGems);
  game.Send("ann", "town");
  const int64_t save = game.LastSave("ann");
  game.Tell("ann", "remove_items { item: 'Gem' count { value: 5 } }");
  game.Tell("ann", "set { attribute: 'Gold' base: 600 }");
  game.Tell("ann", kGiveSword);
  game.Mail("ann", "bob", "items { key: 'Sword' value: 1 } amounts { key: 'Gold' value: 500 }");
  game.Send("ann", "");

  EXPECT_THAT(game.Restore("ann", save).value().differences(),
              ElementsAre(Has("name: 'Gem' restored { number: 5 }"),
                          Has("name: 'Sword' changed_hands: true given_to: 'bob'"),
                          Has("name: 'Gold' restored { number: 0 } changed_hands: true")));
  EXPECT_EQ(game.Number("ann", "items(Gem)"), 5);
  EXPECT_THAT(game.Show("ann").entity().inbox(), testing::IsEmpty());
}

TEST_F(HistoryTest, ARestoreWaitsForTheHistoryAndCanItselfBeUndone) {
  RecordedGame& game = Start();
  const int64_t first = game.LastSave("ann");
  game.recorder->process().Stop();
  game.Tell("ann", kGiveSword);
  const std::string sword = game.InstanceOf("ann", "Sword");
  EXPECT_THAT(game.Restore("ann", first),
              FailsWith(StatusCode::kUnavailable, "the history is behind"));

  game.StartRecorder();
  EXPECT_THAT(game.Restore("ann", first).value().differences(),
              ElementsAre(Has("name: 'Sword' now { number: 1 }")));
  EXPECT_EQ(game.Number("ann", "items(Sword)"), 0);
  ASSERT_THAT(game.Restore("ann", game.LastSave("ann")), Succeeds());
  EXPECT_EQ(game.InstanceOf("ann", "Sword"), sword);
}

TEST_F(HistoryTest, ACharacterIsSavedAtLoginAtIntervalsAndAtLogout) {
  const RecordedGame& game = Start({"--save-interval=1s"});
  game.Send("ann", "town");
  EXPECT_TRUE(Eventually([&] {
    game.Tell("ann", "activate { ability: 'Wave' }");
    return FindAll(game.Arbiter({"character", "saves", "ann"}), "interval  town").size() >= 2;
  }));
  game.Send("ann", "");
  EXPECT_THAT(FindAll(game.Arbiter({"character", "saves", "ann"}), R"((\w+)  home:ann)"),
              testing::IsSupersetOf({"logout", "login", "logout"}));
}

TEST_F(HistoryTest, AnyUseWakesADormantCharacterWithAllThatItHad) {
  const RecordedGame& game = Start({}, {"--dormant-after=200ms"});
  game.Tell("ann", kGiveGems, "receipt: 'r'");
  game.Tell("ann", "apply { effect: 'Resting' }");
  game.Send("bob", "town");
  game.Mail("bob", "ann", "amounts { key: 'Gold' value: 5 }");
  const double rested = game.Number("ann", "Rest");
  const auto sleep = [&] { game.AwaitDormancy("ann"); };

  sleep();
  EXPECT_TRUE(game.Tell("ann", kGiveGems, "receipt: 'r'").repeat());
  sleep();
  EXPECT_THAT(game.server.Call(&Stub::CreateCharacter, "pack: 'game' spawn { entity: 'ann' }"),
              FailsWith(StatusCode::kAlreadyExists, ""));
  sleep();
  game.Tell("bob", "mail { to: 'ann' amounts { key: 'Gold' value: 5 } }");
  EXPECT_TRUE(Eventually([&] { return game.Show("ann").entity().inbox_size() == 2; }));
  sleep();
  EXPECT_EQ(game.Arbiter({"holders", "Gem"}), "1  ann  5  (player p-ann)\n");
  game.Send("ann", "cave");
  EXPECT_EQ(game.Number("ann", "items(Gem)"), 5);
  EXPECT_GT(game.Number("ann", "Rest"), rested + 3);
  EXPECT_GE(game.resolver.Metric("arbiter_homes_woken_total"), 4);
  EXPECT_NE(redis_.Key("*:world:home:bob"), "");
}

TEST_F(HistoryTest, ALetterThatExpiresWakesItsHolder) {
  const RecordedGame& game = Start({}, {"--dormant-after=200ms"});
  game.Send("bob", "town");
  game.Tell("bob", "mail { to: 'ann' amounts { key: 'Gold' value: 5 } expires { seconds: 4 } }");
  EXPECT_TRUE(Eventually([&] { return game.Show("bob").entity().inbox_size() == 1; }));
  EXPECT_GT(game.recorder->Metric("arbiter_homes_put_to_sleep_total"), 0);
}

TEST_F(HistoryTest, AHomeWhoseCopyIsLostSaysSoAndIsNotTakenForFree) {
  const RecordedGame& game = Start({}, {"--dormant-after=200ms"});
  game.AwaitDormancy("ann");
  RunSql("sqlite:" + file_.string(), "DELETE FROM arbiter_dormant");
  EXPECT_THAT(game.Try("ann", kGiveGems), FailsWith(StatusCode::kDataLoss, "no copy of it"));
  EXPECT_FALSE(
      game.server.Call(&Stub::CreateCharacter, "pack: 'game' spawn { entity: 'ann' }").ok());
  ASSERT_THAT(game.admin.Call(&Stub::DeleteWorld, "world: 'home:ann' force: true"), Succeeds());
  EXPECT_THAT(game.server.Call(&Stub::CreateCharacter, "pack: 'game' spawn { entity: 'ann' }"),
              Succeeds());
}

TEST_F(HistoryTest, FindsWhatCharactersHadBeforeThereWasADatabase) {
  {
    const RecordedGame before(redis_, "sqlite:" + (NewFolder() / "unused").string());
    before.Furnish();
  }
  {
    const Service resolver = Service::Resolver(redis_);
    const Service gateway = Service::Gateway(redis_, resolver.address());
    const Caller server(gateway.address(), Token("server"));
    server.Call(&Stub::CreateCharacter, "pack: 'game' spawn { entity: 'old' archetype: 'Hero' }")
        .value();
    server.Call(&Stub::Execute, StrCat("character: 'old' command { ", kGiveGems, " }")).value();
    EXPECT_THAT(server.Call(&Stub::ListEntries, ""),
                FailsWith(StatusCode::kFailedPrecondition, "--database"));
  }
  const RecordedGame game(redis_, "sqlite:" + file_.string());
  EXPECT_TRUE(Eventually([&] { return game.Arbiter({"holders", "Gem"}) == "1  old  5\n"; }));
}

TEST_F(HistoryTest, AnErasureLeavesNoTraceInTheDatabaseOrInRecordedWorlds) {
  const RecordedGame& game = Start({}, {"--dormant-after=200ms"});
  for (const char* name : {"zelda-main", "zelda-alt"})
    game.server
        .Call(&Stub::CreateCharacter, StrCat("pack: 'game' spawn { entity: '", name,
                                             "' archetype: 'Hero' player: 'zelda' }"))
        .value();
  game.server
      .Call(&Stub::CreateCharacter,
            "pack: 'game' spawn { entity: 'zelda-stash' archetype: 'Hero' }")
      .value();
  game.Send("zelda-main", "town");
  game.Send("bob", "town");
  game.Send("ann", "cave");
  game.Tell("zelda-main", kGiveGems);
  game.Tell("zelda-main", "move_items { item: 'Gem' count { value: 2 } to: 'bob' }");
  game.server.Execute("town", "spawn { entity: 'guest' archetype: 'Hero' player: 'zelda' }")
      .value();
  game.AwaitDormancy("zelda-alt");

  EXPECT_THAT(game.Arbiter({"erase", "zelda"}), HasSubstr("--force"));
  EXPECT_THAT(game.Arbiter({"erase", "zelda", "--character", "zelda-stash", "--force"}),
              testing::ContainsRegex("characters .zelda-alt, zelda-main, zelda-stash. and .* "
                                     "entries\ndropped the replay logs of .town."));
  EXPECT_THAT(game.Lines("name: 'Gem'"), ElementsAre("bob item_received Gem 2 (erased)"));
  EXPECT_THAT(game.server.Call(&Stub::GetCharacter, "character: 'zelda-alt'"),
              FailsWith(StatusCode::kNotFound, ""));
  EXPECT_THAT(game.admin.Call(&Stub::ListEntities, "world: 'town'").value().entities(),
              ElementsAre(Has("id: 'bob'")));
  for (const char* suffix : {"", "-wal"})
    EXPECT_EQ(ReadFile(file_.string() + suffix).find("zelda"), std::string::npos);
  EXPECT_EQ(redis_.Key("*:history:town"), "");
  EXPECT_NE(redis_.Key("*:history:cave"), "");
  EXPECT_THAT(game.Arbiter({"erase", "zelda", "--force"}), HasSubstr("had no character or entry"));
  EXPECT_THAT(game.Arbiter({"erase", "zelda", "--character", "zelda-stsh", "--force"}),
              testing::AllOf(HasSubstr("characters [] and 0 entries"),
                             HasSubstr("there was no character")));
}

// As docs/operate/live-operations.md says to.
TEST(HistoryBackup, RedisAndPostgresGoBackTogether) {
  PostgresServer postgres;
  // It starts from its snapshot, and only then keeps a log.
  RedisServer redis({"--appendonly", "no"});
  const auto keep_log = [&] {
    redis.Command({"CONFIG", "SET", "appendonly", "yes"});
    CHECK(Eventually([&] {
      return absl::StrContains(redis.Command({"INFO", "persistence"}), "aof_rewrite_in_progress:0");
    }));
  };

  const std::filesystem::path backup = NewFolder() / "history.dump";
  const auto deploy = [&](const std::string& url) {
    return std::make_unique<RecordedGame>(redis, url, Texts(), Texts{"--dormant-after=200ms"});
  };
  keep_log();

  std::unique_ptr<RecordedGame> game = deploy(postgres.url());
  game->Furnish();
  game->Tell("ann", kGiveSword, "receipt: 'before'");
  game->Send("bob", "town");
  game->AwaitDormancy("ann");

  game->recorder->process().Stop();
  OutputOf(
      {PostgresServer::Program("pg_dump"), "--format=custom", "--file", backup, postgres.url()});
  game->Tell("bob", "add_items { item: 'Gem' }");  // The game goes on.
  redis.Save();
  game->StartRecorder();

  game->Tell("ann", "remove_items { item: 'Sword' }");
  game->Tell("bob", kGiveGems);
  game->AwaitDormancy("ann");
  game = nullptr;

  redis.Restart();
  keep_log();
  const std::string restored = postgres.NewDatabase();
  OutputOf({PostgresServer::Program("pg_restore"), "--dbname", restored, backup});
  game = deploy(restored);

  EXPECT_TRUE(game->Tell("ann", kGiveSword, "receipt: 'before'").repeat());
  EXPECT_EQ(game->Number("ann", "items(Sword)"), 1);
  game->Tell("bob", "add_items { item: 'Gem' count { value: 2 } }");
  EXPECT_THAT(
      game->Lines("kinds: [KIND_ITEM_CREATED, KIND_ITEM_DESTROYED]"),
      ElementsAre("ann item_created Sword 1", "bob item_created Gem 1", "bob item_created Gem 2"));
  EXPECT_EQ(game->recorder->Metric("arbiter_history_gaps_total"), 0);
}

TEST(HistoryOutage, PlayGoesOnAndOnlyADormantCharacterWaits) {
  PostgresServer postgres;
  const RedisServer redis;
  const RecordedGame game(redis, postgres.url(), {}, {"--dormant-after=200ms"});
  game.Furnish();
  game.Send("bob", "town");
  game.AwaitDormancy("ann");
  postgres.Kill();

  game.Tell("bob", kGiveGems);
  game.server.Call(&Stub::CreateCharacter, "pack: 'game' spawn { entity: 'cy' archetype: 'Hero' }")
      .value();
  EXPECT_THAT(game.Try("ann", kGiveGems),
              FailsWith(StatusCode::kUnavailable, "cannot wake the character"));
  EXPECT_TRUE(Eventually([&] { return game.recorder->Metric("arbiter_database_up") == 0; }));
  EXPECT_NE(redis.Key("*:world:home:cy"), "");

  postgres.Start();
  EXPECT_TRUE(Eventually([&] { return game.Try("ann", kGiveGems).ok(); }));
  EXPECT_THAT(game.Lines("name: 'Gem'"),
              ElementsAre("bob item_created Gem 5", "ann item_created Gem 5"));
}

class RealmHistoryTest : public testing::Test {
 protected:
  std::string Arbiter(Texts arguments) const {
    arguments.insert(arguments.begin(), {"ARBITER_DATA=" + data_.string(),
                                         "ARBITER_SERVER=" + up_.address(), "arbiter"});
    return OutputOf(arguments);
  }
  v1::Outcome Do(std::string_view command, std::string_view world = "town") const {
    v1::Outcome outcome = server_.Execute(world, command).value();
    EXPECT_TRUE(outcome.accepted()) << Text(outcome);
    return outcome;
  }
  v1::Value ValueOf(std::string_view formula, std::string_view world = "town") const {
    return server_.Call(&Stub::Evaluate, StrCat("world: '", world, "' formulas: '", formula, "'"))
        .value()
        .values(0);
  }
  void Use(std::string_view hero, std::string_view ability, std::string_view more) const {
    Do(StrCat("activate { entity: '", hero, "' ability: '", ability, "' ", more, " }"));
  }

  // Returns the sword's name, once it is on a corpse.
  std::string KillUntilASwordDrops() const {
    while (true) {
      Do("modify { entity: 'ann' properties { key: 'Misses' value { map { entries { key { text: "
         "'Tier 1' } value { number: 29 } } } } } }");
      Do("spawn { entity: 'rat' archetype: 'Young Rat' position { x: 100 } attributes { key: "
         "'Health' value: 1 } }");
      Use("ann", "Cleave", "targets: 'rat'");
      std::string item =
          ValueOf("first(first(filter(everyone(), it.is(Corpse))).instances()).kind").item();
      if (absl::StrContains(item, "Sword") || HasFailure()) return item;
      Do("advance { by { seconds: 301 } }");
    }
  }

  const std::filesystem::path data_ = NewFolder();
  Service up_ = Service::Up(data_, {"--pack", SourcePath("examples/realm")});
  const Caller server_{up_.address(), Token("server", data_)};
};

TEST_F(RealmHistoryTest, FollowsOneSwordFromItsDropToItsDestruction) {
  const Caller admin(up_.address(), Token("admin", data_));
  admin
      .Call(&Stub::CreateWorld, "world: 'town' pack: 'realm' clock: CLOCK_MANUAL seed { value: 1 }")
      .value();
  admin.Call(&Stub::CreateWorld, "world: 'market' pack: 'realm' clock: CLOCK_MANUAL").value();
  Do("spawn { entity: 'house' archetype: 'Auctioneer' }", "market");
  Do("spawn { entity: 'shop' archetype: 'Vendor' position {} }");
  for (const std::string name : {"ann", "bob", "cy"}) {
    Arbiter({"character", "create", name, "realm", "Warrior", "--player", name});
    Arbiter({"entity", "resume", name, "town", "--at", "0,0"});
    ASSERT_TRUE(Eventually([&] { return ValueOf(name).entity() == name; }));
  }

  const std::string item = KillUntilASwordDrops();
  const std::string corpse = ValueOf("first(filter(everyone(), it.is(Corpse)))").entity();
  Do(StrCat("move_items { entity: '", corpse, "' to: 'ann' }"));
  const std::string sword = ValueOf(StrCat("ann.instance(\"", item, "\")")).instance();
  const uint64_t version =
      Do(StrCat("offer_trade { entity: 'ann' with: 'bob' instances: '", sword, "' }")).handle();
  Do(StrCat("accept_trade { entity: 'ann' with: 'bob' version: ", version, " }"));
  Do(StrCat("accept_trade { entity: 'bob' with: 'ann' version: ", version, " }"));

  const std::string what = StrCat("parameters { key: 'what' value { instance: '", sword, "' } } ");
  Use("bob", "ListLot",
      what +
          "parameters { key: 'least' value { number: 5 } } parameters { key: 'time' value { "
          "number: 60 } }");
  std::string lot;
  ASSERT_TRUE(Eventually([&] {
    return !(lot = ValueOf("first(filter(everyone(), it.is(Lot)))", "market").entity()).empty();
  }));
  Use("cy", "Bid",
      StrCat("parameters { key: 'lot' value { text: '", lot,
             "' } } parameters { key: 'gold' value { number: 9 } }"));
  ASSERT_TRUE(Eventually([&] {
    return ValueOf("first(filter(everyone(), it.is(Lot))).Gold", "market").number() == 9;
  }));
  Do("advance { by { seconds: 61 } }", "market");
  ASSERT_TRUE(Eventually([&] { return ValueOf("size(cy.letters())").number() == 1; }));
  Do("claim_mail { entity: 'cy' }");
  Use("cy", "Sell", what + "targets: 'shop'");

  // Support knows only that Ann once had such a sword.
  const Texts found =
      FindAll(Arbiter({"history", "--entity", "ann", "--item", item, "--since", "1d", "--json"}),
              R"re("instance":"([^"]+)")re");
  ASSERT_THAT(found, ElementsAre(sword, sword));
  const std::string life = absl::StrReplaceAll(Arbiter({"history", "--instance", found[0]}),
                                               {{StrCat("1 ", item, " [", sword, "]"), "it"},
                                                {corpse, "corpse"},
                                                {lot, "lot"},
                                                {", by server:server", ""}});
  EXPECT_THAT(FindAll(life, R"(^\S+ \S+  (.+)$)"),
              ElementsAre("town  corpse gets it, newly made  (activate: Reward)",
                          "town  corpse gives it to ann  (move_items)",
                          "town  ann gets it from corpse  (move_items)",
                          "town  ann gives it to bob  (accept_trade)",
                          "town  bob gets it from ann  (accept_trade)",
                          "town  bob gives it to house by mail  (activate: ListLot)",
                          "market  house gets it from bob by mail  (delivery)",
                          "market  house gives it to lot  (delivery: OpenLot)",
                          "market  lot gets it from house  (delivery: OpenLot)",
                          "market  lot gives it to cy by mail  (timer: Close)",
                          "town  cy gets it from lot by mail  (delivery)",
                          "town  cy loses it, destroyed  (activate: Sell)"));
}

}  // namespace
}  // namespace arbiter::test
