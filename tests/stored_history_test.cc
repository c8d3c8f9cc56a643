// Opens the databases that earlier builds wrote, each with the Redis that went with it.
// docs/reference/development.md says how a dump is made.

#include <filesystem>
#include <optional>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/postgres_server.h"
#include "tests/harness/recorded_game.h"

namespace arbiter::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

// The parameter is the extension of a database's dump. Its Redis has that and then `.tsv`.
class StoredHistory : public testing::TestWithParam<std::string> {
 protected:
  StoredHistory() {
    if (GetParam() == ".pgdump") postgres_.emplace();
  }

  // Starts from the dump, if one is given.
  std::string NewDatabase(const fs::path& dump = {}) {
    const fs::path file = NewFolder() / "history.sqlite";
    std::string url = postgres_ ? postgres_->NewDatabase() : "sqlite:" + file.string();
    if (!dump.empty() && postgres_) {
      OutputOf({PostgresServer::Program("pg_restore"), "--no-owner", "--dbname", url, dump});
    } else if (!dump.empty()) {
      WriteFile(file, ReadFile(dump));
    }
    return url;
  }

  // Leaves Ann dormant, with a letter and a receipt, and Bob in town. A dump holds the result, so
  // this changes only with the dumps.
  void PlayAndDump(const fs::path& dump) {
    const RedisServer redis;
    const std::string url = NewDatabase();
    {
      const RecordedGame game(redis, url, {}, {"--dormant-after=200ms"});
      game.Furnish();
      game.Tell("ann", "add_items { item: 'Sword' }", "receipt: 'order 1'");
      game.Send("ann", "town");
      game.Send("ann", "");
      game.Send("bob", "town");
      game.Mail("bob", "ann", "amounts { key: 'Gold' value: 5 }");
      game.admin.Call(&Stub::BanSubject, "subject: 'p-eve'").value();
      game.AwaitDormancy("ann");
      game.Entries("");
    }
    WriteFile(dump.string() + ".tsv", redis.Dump());
    if (postgres_) {
      OutputOf({PostgresServer::Program("pg_dump"), "--format=custom", "--file", dump, url});
    } else {
      RunSql(url, "VACUUM INTO $1", {dump.string()});
    }
  }

  void ExpectWhole(const fs::path& dump) {
    SCOPED_TRACE(dump.filename().string());
    const RedisServer redis;
    redis.Restore(ReadFile(dump.string() + ".tsv"));
    const RecordedGame game(redis, NewDatabase(dump), {}, {"--retention=36500d"});
    EXPECT_THAT(game.Entries("name: 'Sword'").entries(),
                ElementsAre(Has("entity: 'ann' receipt: 'order 1'")));
    EXPECT_EQ(game.Arbiter({"holders", "Sword"}), "1  ann  1  (player p-ann)\n");
    EXPECT_THAT(game.admin.Call(&Stub::ListCharacters, "player: 'p-bob'")->characters(),
                ElementsAre("bob"));
    EXPECT_THAT(game.admin.Call(&Stub::ListBans, "")->bans(), ElementsAre(Has("subject: 'p-eve'")));
    EXPECT_EQ(game.Number("bob", "Gold"), 95);
    EXPECT_EQ(game.Number("ann", "items(Sword)"), 1);

    const int64_t save = game.LastSave("ann");
    game.Tell("ann", "remove_items { item: 'Sword' }");
    EXPECT_TRUE(game.Restore("ann", save).ok());
    EXPECT_EQ(game.Number("ann", "items(Sword)"), 1);
    EXPECT_THAT(game.Lines("name: 'Sword'"),
                ElementsAre("ann item_created Sword 1", "ann item_destroyed Sword -1",
                            "ann item_created Sword 1"));
    EXPECT_EQ(game.recorder->Metric("arbiter_history_gaps_total"), 0);
  }

  std::optional<PostgresServer> postgres_;
};

TEST_P(StoredHistory, EveryCheckedInDumpOpensWhole) {
  int dumps = 0;
  for (const fs::directory_entry& file :
       fs::directory_iterator(SourcePath("tests/dumps/history"))) {
    if (file.path().extension() != GetParam()) continue;
    ExpectWhole(file);
    ++dumps;
  }
  EXPECT_GT(dumps, 0);
}

TEST_P(StoredHistory, ANewDumpOpensWhole) {
  const fs::path dump = fs::path(Variable("TEST_UNDECLARED_OUTPUTS_DIR")) / ("dump" + GetParam());
  PlayAndDump(dump);
  ExpectWhole(dump);
}

INSTANTIATE_TEST_SUITE_P(Databases, StoredHistory, testing::Values(".sqlite", ".pgdump"));

}  // namespace
}  // namespace arbiter::test
