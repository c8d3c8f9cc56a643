// What is particular to Redis. The rest is in store_contract_test.

#include "services/store/redis/redis_store.h"

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/check.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/store/redis/redis_topology.h"
#include "tests/harness/redis_group.h"
#include "tests/harness/store_rig.h"

namespace arbiter::store {
namespace {

using test::CommitAt;
using test::Eventually;
using testing::HasSubstr;

// A world's key. Any with its hash tag is in its slot.
std::string KeyOf(const std::string& world) {
  return absl::StrCat("arbiter:{", PartitionOf(world, 8), "}:world:", world);
}

// NOLINTNEXTLINE(misc-multiple-inheritance): the rig is also used without a fixture.
class RedisStoreTest : public testing::Test, protected test::StoreLoop {
 protected:
  ~RedisStoreTest() override { loop.Stop(); }

  void Subscribe() {
    loop.Call([&] {
      store->Subscribe("w", {.on_record = [&](std::string_view record) { heard_ = record; },
                             .on_subscribed = [&] { ++subscribed_; }});
    });
    AwaitSubscription(1);
  }
  void AwaitSubscription(int count) {
    CHECK(Eventually([&] { return OnLoop([&] { return subscribed_ >= count; }); }));
  }
  bool Hears(std::string_view record) {
    return Eventually([&] { return OnLoop([&] { return heard_ == record; }); });
  }

 private:
  int subscribed_ = 0;
  std::string heard_;
};

TEST_F(RedisStoreTest, AWorldThatIsCreatedAgainNoLongerLapses) {
  const test::RedisServer redis;
  Open(redis.url());
  Commit commit = CommitAt(1);
  commit.kind = Commit::Kind::kDelete;
  ASSERT_TRUE(Make(commit));
  EXPECT_NE(redis.Command({"TTL", KeyOf("w")}), "-1");
  commit = CommitAt(2);
  commit.kind = Commit::Kind::kCreate;
  ASSERT_TRUE(Make(commit));
  EXPECT_EQ(redis.Command({"TTL", KeyOf("w")}), "-1");
}

TEST_F(RedisStoreTest, AFullRedisTakesTheCommitInHandAndSaysThatItIsFullUntilItHasRoom) {
  const test::RedisServer redis;
  Open(redis.url());
  const auto room = [&] { return OnLoop([&] { return store->Room("w"); }); };
  ASSERT_TRUE(Make(CommitAt(1)));
  EXPECT_TRUE(room().full.ok());
  redis.Command({"CONFIG", "SET", "maxmemory", "1"});
  EXPECT_TRUE(Make(CommitAt(2)));
  EXPECT_THAT(room().full.message(), HasSubstr("OOM"));
  EXPECT_TRUE(Eventually([&] { return room().scarce; }));
  EXPECT_EQ(Load().journal.size(), 2);
  Commit deletion = CommitAt(3);
  deletion.kind = Commit::Kind::kDelete;
  EXPECT_TRUE(Make(deletion));
  redis.Command({"CONFIG", "SET", "maxmemory", "0"});
  EXPECT_TRUE(Eventually([&] { return room().full.ok() && !room().scarce; }));
}

TEST_F(RedisStoreTest, CommitsOfOnePartitionShareACallAndEachHasItsOwnOutcome) {
  const test::RedisServer redis;
  Open(redis.url(), {.durability = Durability::kPrimary});
  std::vector<std::string> worlds;
  for (std::string id = "w"; worlds.size() < 4; id += "w") {
    if (PartitionOf(id, 8) == PartitionOf("w", 8)) worlds.push_back(id);
  }
  ASSERT_TRUE(Make(CommitAt(1, worlds[1])));
  redis.Command({"SET", KeyOf(worlds[2]), "not a hash"});
  redis.Command({"CONFIG", "RESETSTAT"});
  std::vector<std::string> outcomes;
  loop.Call([&] {
    for (const std::string& world : worlds) {
      store->CommitWorld(CommitAt(1, world), [&](const absl::StatusOr<bool>& made) {
        outcomes.push_back(made.ok() ? absl::StrCat(*made ? 1 : 0) : made.status().ToString());
      });
    }
  });
  ASSERT_TRUE(Eventually([&] { return OnLoop([&] { return outcomes.size() == 4; }); }));
  EXPECT_THAT(outcomes, testing::ElementsAre("1", "0", HasSubstr("DATA_LOSS"), "1"));
  EXPECT_EQ(
      redis.Command({"HGET", absl::StrCat("arbiter:{", PartitionOf("w", 8), "}:mark"), "writes"}),
      "2");
}

// The first release checks that the stored text is its own version, and parses it to load a world.
TEST_F(RedisStoreTest, AWorldOfFormat1GoesOnInAFormThatItsOldResolverCannotUse) {
  const test::RedisServer redis;
  redis.Command({"HSET", "arbiter:meta", "format", "1", "partitions", "8"});
  redis.Command({"HSET", KeyOf("w"), "version", CommitAt(1).next.ToString(), "header", "old"});
  Open(redis.url());
  EXPECT_EQ(redis.Command({"HGET", "arbiter:meta", "format"}), "2");
  EXPECT_EQ(Load().version, CommitAt(1).next);
  ASSERT_TRUE(Make(CommitAt(2)));
  EXPECT_EQ(Version::Parse(redis.Command({"HGET", KeyOf("w"), "version"})), std::nullopt);
  EXPECT_EQ(Load().version, CommitAt(2).next);
}

TEST_F(RedisStoreTest, AFlushOfScriptsFailsNothing) {
  const test::RedisServer redis;
  Open(redis.url());
  for (const uint64_t sequence : {1, 2, 3}) {
    ASSERT_EQ(redis.Command({"SCRIPT", "FLUSH"}), "OK");
    EXPECT_TRUE(Make(CommitAt(sequence)));
  }
}

TEST_F(RedisStoreTest, ASubscriptionComesBackAfterABreak) {
  const test::RedisServer redis;
  Open(redis.url());
  Subscribe();
  redis.Command({"CLIENT", "KILL", "TYPE", "pubsub"});
  AwaitSubscription(2);
  ASSERT_TRUE(Make(CommitAt(1)));
  EXPECT_TRUE(Hears("record 1"));
}

TEST_F(RedisStoreTest, CommitsThatAreReadyTogetherShareOneWait) {
  const test::RedisServer redis({"--appendfsync", "always"});
  Open(redis.url(), {.timeout = std::chrono::seconds(20), .durability = Durability::kDisk});
  ASSERT_TRUE(Make(CommitAt(1)));
  redis.Command({"CONFIG", "RESETSTAT"});
  int made = 0;
  loop.Call([&] {
    for (int i = 0; i < 50; ++i)
      store->CommitWorld(CommitAt(1, absl::StrCat(i)), [&](const absl::StatusOr<bool>& result) {
        made += result.value() ? 1 : 0;
      });
  });
  ASSERT_TRUE(Eventually([&] { return OnLoop([&] { return made == 50; }); }));
  EXPECT_THAT(redis.Command({"INFO", "commandstats"}), HasSubstr("cmdstat_waitaof:calls=1,"));
}

TEST_F(RedisStoreTest, AWorldIsReadWholeWhileItsSlotMovesAndIsFollowedAfterwards) {
  test::RedisCluster cluster(2, /*replicas=*/false);
  Open(cluster.url());
  Subscribe();
  ASSERT_TRUE(Make(CommitAt(1)));
  const test::RedisServer& before = cluster.PrimaryOf(KeyOf("w"));
  int steps = 0;
  cluster.MoveSlotOf(KeyOf("w"), [&] {
    ++steps;
    EXPECT_EQ(Load().header, "header");
    EXPECT_THAT(Load().journal, testing::ElementsAre("record 1"));
  });
  EXPECT_EQ(steps, 5);  // The world, its feed and journal, and the partition's list and mark.
  EXPECT_NE(&cluster.PrimaryOf(KeyOf("w")), &before);
  AwaitSubscription(2);
  ASSERT_TRUE(Make(CommitAt(2)));
  EXPECT_TRUE(Hears("record 2"));
}

TEST_F(RedisStoreTest, TheLossOfOnePrimaryOfAClusterLeavesTheOthersInUse) {
  test::RedisCluster cluster(3, /*replicas=*/false);
  Open(cluster.url());
  test::RedisServer& lost = cluster.PrimaryOf(KeyOf("w"));
  std::string other = "w";
  while (&cluster.PrimaryOf(KeyOf(other)) == &lost) other += "w";
  lost.Kill();
  EXPECT_THAT(Try<bool>(&Store::CommitWorld, CommitAt(1)).status().message(),
              HasSubstr("cannot reach Redis"));
  EXPECT_TRUE(Make(CommitAt(1, other)));
  EXPECT_TRUE(status().ok());
}

TEST(SlotOf, IsWhatRedisSays) {
  test::RedisCluster cluster(1, /*replicas=*/false);
  const test::RedisServer& redis = cluster.PrimaryOf("");
  for (const std::string key :
       {"", "arbiter:meta", "a:{7}:world:{x}", "{}{a}", "a}{", "}{b}", "{{c}}", "世界"})
    EXPECT_EQ(absl::StrCat(SlotOf(key)), redis.Command({"CLUSTER", "KEYSLOT", key})) << key;
}

// Where a world is stored depends on this, so it can never change.
TEST(PartitionOf, IsTheCrc32cOfTheId) {
  EXPECT_EQ(PartitionOf("123456789", 1000), 0xE3069283U % 1000);
}

}  // namespace
}  // namespace arbiter::store
