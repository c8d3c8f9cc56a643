// A Redis that is emptied, or goes back, under a store that nobody is watching.

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/runtime/metrics.h"
#include "tests/harness/redis_group.h"
#include "tests/harness/store_rig.h"

namespace arbiter::store {
namespace {

using test::CommitAt;
using test::Eventually;
using test::RedisServer;
using testing::HasSubstr;

// One service's store.
class Witness : public test::StoreLoop {
 public:
  explicit Witness(const std::string& url, Durability durability = Durability::kPrimary) {
    Open(url, {.durability = durability});
  }

  double rollbacks() { return AddCounter(registry, "arbiter_store_rollbacks_total", "").Value(); }
  double emptyings() { return AddCounter(registry, "arbiter_store_emptied_total", "").Value(); }
  bool FindsItEmptied() {
    return Eventually([&] { return absl::StrContains(status().message(), "has been emptied"); });
  }
  bool IsReadyAgain() {
    return Eventually([&] { return status().ok(); });
  }
};

// Waits until the stores have read more marks than two whole checks do.
void AwaitChecks(const RedisServer& redis, int stores) {
  redis.Command({"CONFIG", "RESETSTAT"});
  EXPECT_TRUE(Eventually([&] {
    const std::vector<std::string> calls =
        test::FindAll(redis.Command({"INFO", "commandstats"}), "cmdstat_hmget:calls=([0-9]+)");
    return !calls.empty() && std::stoi(calls[0]) > 36 * stores;
  }));
}

class LossDetectorTest : public testing::Test {
 protected:
  // A restart takes it back to the last snapshot.
  RedisServer redis_{{"--appendonly", "no"}};
  Witness writer_{redis_.url()};
};

TEST_F(LossDetectorTest, ARestartFromAnOlderSnapshotIsCountedOnceByEveryIdleService) {
  Witness reader(redis_.url());
  redis_.Save();
  for (const char* world : {"a", "b", "c", "d"}) ASSERT_TRUE(writer_.Make(CommitAt(1, world)));
  Witness latecomer(redis_.url());
  AwaitChecks(redis_, 3);
  redis_.Restart();
  AwaitChecks(redis_, 3);
  for (Witness* witness : {&writer_, &reader, &latecomer}) {
    EXPECT_TRUE(Eventually([&] { return witness->rollbacks() > 0; }));
    EXPECT_EQ(witness->rollbacks(), 1);
    EXPECT_EQ(witness->emptyings(), 0);
    EXPECT_TRUE(witness->IsReadyAgain());
  }
}

TEST_F(LossDetectorTest, NewCommitsDoNotHideTheLossOfOne) {
  redis_.Save();
  ASSERT_TRUE(writer_.Make(CommitAt(1)));
  redis_.Restart();
  ASSERT_TRUE(Eventually([&] { return writer_.Try<bool>(&Store::CommitWorld, CommitAt(1)).ok(); }));
  ASSERT_TRUE(writer_.Make(CommitAt(2)));
  EXPECT_EQ(writer_.rollbacks(), 1);
}

TEST_F(LossDetectorTest, TheLossOfAPackIsCounted) {
  redis_.Save();
  ASSERT_EQ(writer_.Await<absl::Status>(
                [&](auto done) { writer_.store->PutPack("p", "", "files", done); }),
            absl::OkStatus());
  redis_.Restart();
  EXPECT_TRUE(Eventually([&] { return writer_.rollbacks() == 1; }));
}

TEST_F(LossDetectorTest, AWriteThatComesRightAfterAFlushIsRefused) {
  redis_.Command({"FLUSHALL"});
  EXPECT_THAT(writer_.Try<bool>(&Store::CommitWorld, CommitAt(1)).status().message(),
              HasSubstr("has been emptied"));
  AwaitChecks(redis_, 1);
  EXPECT_EQ(redis_.Key("*"), "");
  EXPECT_EQ(writer_.emptyings(), 1);
}

TEST_F(LossDetectorTest, AWorldIsNotTakenForDeletedRightAfterAFlush) {
  ASSERT_TRUE(writer_.Make(CommitAt(1)));
  Witness reader(redis_.url());
  redis_.Command({"FLUSHALL"});
  EXPECT_THAT(writer_.Try<WorldImage>(&Store::LoadWorld, "w").status().message(),
              HasSubstr("has been emptied"));
  EXPECT_THAT(reader.Try<FeedPage>(&Store::ReadFeed, "w", 1).status().message(),
              HasSubstr("has been emptied"));
}

TEST_F(LossDetectorTest, ANewServiceDoesNotHideAFlushAndARestoreEndsIt) {
  ASSERT_TRUE(writer_.Make(CommitAt(1)));
  redis_.Save();
  redis_.Command({"FLUSHDB"});  // Unlike FLUSHALL, it never touches the snapshot.
  {
    const Witness newcomer(redis_.url());
    AwaitChecks(redis_, 2);
    EXPECT_TRUE(writer_.FindsItEmptied());
  }
  redis_.Restart();
  ASSERT_TRUE(writer_.IsReadyAgain());
  EXPECT_TRUE(writer_.Make(CommitAt(2)));
  EXPECT_EQ(writer_.emptyings(), 1);
  EXPECT_EQ(writer_.rollbacks(), 0);
}

TEST(LossDetector, FindsThatOnePrimaryOfAClusterHasBeenEmptied) {
  test::RedisCluster cluster(2, /*replicas=*/false);
  Witness witness(cluster.url());
  int partition = 0;
  const auto primary = [&] { return &cluster.PrimaryOf(absl::StrCat("{", partition, "}")); };
  while (primary() == &cluster.PrimaryOf("arbiter:meta")) ++partition;
  primary()->Command({"FLUSHALL"});
  EXPECT_TRUE(witness.FindsItEmptied());
}

TEST(LossDetector, CountsNothingForWritesThatWereNeverAcknowledged) {
  RedisServer primary({"--appendonly", "no"});
  const RedisServer replica;
  replica.Follow(primary);
  Witness witness(primary.url(), Durability::kAuto);
  ASSERT_TRUE(witness.Make(CommitAt(1)));
  primary.Save();
  replica.CutLink();
  ASSERT_FALSE(witness.Try<bool>(&Store::CommitWorld, CommitAt(2)).ok());
  AwaitChecks(primary, 1);
  primary.Restart();
  AwaitChecks(primary, 1);
  EXPECT_EQ(witness.Load().version, CommitAt(1).next);
  EXPECT_EQ(witness.rollbacks(), 0);
}

}  // namespace
}  // namespace arbiter::store
