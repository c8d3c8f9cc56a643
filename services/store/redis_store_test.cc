#include "services/store/redis_store.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/store_rig.h"

namespace arbiter::store {
namespace {

using std::chrono::hours;
using testing::ElementsAre;
using testing::IsEmpty;
using Texts = std::vector<std::string>;

class RedisStoreTest : public testing::Test {
 protected:
  static Commit At(uint64_t sequence, const std::string& world = "w") {
    return {.world = world,
            .kind = sequence == 1 ? Commit::Kind::kCreate : Commit::Kind::kUpdate,
            .expected = sequence == 1 ? Version{} : Version{sequence - 1, 7},
            .next = {sequence, 7},
            .header = "header",
            .journal_record = absl::StrCat("record ", sequence),
            .retention = hours(1)};
  }

  template <typename T, typename Method, typename... Args>
  absl::StatusOr<T> Try(Method method, const Args&... args) {
    return rig_.Await<absl::StatusOr<T>>([&](auto done) { (*rig_.store.*method)(args..., done); });
  }
  bool Make(const Commit& commit) { return Try<bool>(&Store::CommitWorld, commit).value(); }
  WorldImage Load(const std::string& world = "w") {
    return Try<WorldImage>(&Store::LoadWorld, world).value();
  }
  Texts Renew(const std::string& resolver, Micros lifetime = hours(1)) {
    return Try<Texts>(&Store::RenewLeases, resolver, lifetime).value();
  }

  test::StoreRig rig_;
};

TEST_F(RedisStoreTest, ACommitNeedsTheSequenceAndTheToken) {
  ASSERT_TRUE(Make(At(1)));
  EXPECT_FALSE(Make(At(1)));
  EXPECT_FALSE(Make(At(3)));
  Commit other_token = At(2);
  other_token.expected.token = 8;
  other_token.entities = {{1, "never"}};
  EXPECT_FALSE(Make(other_token));
  EXPECT_THAT(Load().entities, IsEmpty());
  EXPECT_THAT(Load().journal, ElementsAre("record 1"));
}

TEST_F(RedisStoreTest, WritesAndDeletesMoreRecordsThanLuaCanUnpack) {
  Commit commit = At(1);
  for (uint64_t serial = 1; serial <= 9000; ++serial)
    commit.entities.emplace_back(serial, std::string("\0\r\n", 3));
  ASSERT_TRUE(Make(commit));
  EXPECT_EQ(Load().entities.size(), 9000);
  commit = At(2);
  for (uint64_t serial = 2; serial <= 9000; ++serial) commit.entities.emplace_back(serial, "");
  ASSERT_TRUE(Make(commit));
  EXPECT_THAT(Load().entities, ElementsAre(std::string("\0\r\n", 3)));
}

TEST_F(RedisStoreTest, TheJournalIsTrimmedAndReadFromASequence) {
  for (const uint64_t sequence : {1, 2, 3}) ASSERT_TRUE(Make(At(sequence)));
  Commit trimming = At(4);
  trimming.oldest_kept = 2;
  ASSERT_TRUE(Make(trimming));
  EXPECT_THAT(Load().journal, ElementsAre("record 2", "record 3", "record 4"));
  const JournalPage page = Try<JournalPage>(&Store::ReadJournal, "w", 3).value();
  EXPECT_EQ(page.head, trimming.next);
  EXPECT_THAT(page.records, ElementsAre("record 4"));
}

TEST_F(RedisStoreTest, DueTimesKeepEveryMicrosecond) {
  Commit commit = At(1);
  commit.due = Micros(1'798'204'567'123'457);
  ASSERT_TRUE(Make(commit));
  const uint32_t partition = PartitionOf("w", 8);
  EXPECT_THAT(
      Try<std::vector<DueWorld>>(&Store::ListDue, partition, *commit.due - Micros(1)).value(),
      IsEmpty());
  EXPECT_THAT(Try<std::vector<DueWorld>>(&Store::ListDue, partition, *commit.due).value(),
              ElementsAre(testing::FieldsAre("w", *commit.due)));
}

TEST_F(RedisStoreTest, ADeletedWorldLeavesItsVersionAndJournalUntilTheyLapse) {
  ASSERT_TRUE(Make(At(1)));
  Commit deletion = At(2);
  deletion.kind = Commit::Kind::kDelete;
  ASSERT_TRUE(Make(deletion));
  EXPECT_EQ(Load().header, std::nullopt);
  EXPECT_EQ(Load().journal.size(), 2);
  EXPECT_THAT(Try<Texts>(&Store::ListWorlds, "", 9).value(), IsEmpty());
  const std::string key = rig_.redis.Key("*:world:w");
  EXPECT_NE(rig_.redis.Command({"TTL", key}), "-1");

  Commit again = At(3);
  again.kind = Commit::Kind::kCreate;
  ASSERT_TRUE(Make(again));
  EXPECT_EQ(rig_.redis.Command({"TTL", key}), "-1");
}

TEST_F(RedisStoreTest, IdsStayTextAndAreListedInOrder) {
  const Texts ids = {"*", "a b", "w", "{0}:due", "世界"};
  for (const std::string& id : ids) ASSERT_TRUE(Make(At(1, id)));
  EXPECT_EQ(Try<Texts>(&Store::ListWorlds, "", 9).value(), ids);
  EXPECT_THAT(Try<Texts>(&Store::ListWorlds, "a b", 2).value(), ElementsAre("w", "{0}:due"));
}

TEST_F(RedisStoreTest, LeasesMoveOnlyWhenTheirHolderGivesThemOrLapses) {
  EXPECT_EQ(std::ranges::count(Renew("a"), "a"), 8);
  EXPECT_EQ(std::ranges::count(Renew("b"), "a"), 8);
  EXPECT_EQ(std::ranges::count(Renew("a"), "b"), 4);
  EXPECT_EQ(std::ranges::count(Renew("b", Micros(0)), "a"), 8);
  Renew("a", std::chrono::milliseconds(1));
  EXPECT_TRUE(test::Eventually([&] { return std::ranges::count(Renew("c"), "c") == 8; }));
}

TEST_F(RedisStoreTest, AFullRedisRefusesACommitWholeButAllowsReadsAndDeletion) {
  ASSERT_TRUE(Make(At(1)));
  rig_.redis.Command({"CONFIG", "SET", "maxmemory", "1"});
  EXPECT_THAT(Try<bool>(&Store::CommitWorld, At(2)).status().message(), testing::HasSubstr("OOM"));
  EXPECT_EQ(Try<Version>(&Store::ReadVersion, "w").value(), At(1).next);
  EXPECT_EQ(Load().journal.size(), 1);
  Commit deletion = At(2);
  deletion.kind = Commit::Kind::kDelete;
  EXPECT_TRUE(Make(deletion));
}

TEST_F(RedisStoreTest, ASubscriptionComesBackAfterABreak) {
  int subscribed = 0;
  Texts heard;
  rig_.loop.Call([&] {
    rig_.store->Subscribe(
        "w", {.on_record = [&](std::string_view record) { heard.emplace_back(record); },
              .on_subscribed = [&] { ++subscribed; }});
  });
  ASSERT_TRUE(test::Eventually([&] { return rig_.OnLoop([&] { return subscribed == 1; }); }));
  rig_.redis.Command({"CLIENT", "KILL", "TYPE", "pubsub"});
  ASSERT_TRUE(test::Eventually([&] { return rig_.OnLoop([&] { return subscribed == 2; }); }));
  ASSERT_TRUE(Make(At(1)));
  EXPECT_TRUE(
      test::Eventually([&] { return rig_.OnLoop([&] { return heard == Texts{"record 1"}; }); }));
  rig_.loop.Stop();
}

// Where a world is stored depends on this, so it can never change.
TEST(PartitionOf, IsTheCrc32cOfTheId) {
  EXPECT_EQ(PartitionOf("123456789", 1000), 0xE3069283U % 1000);
}

}  // namespace
}  // namespace arbiter::store
