// What the default durability level waits for, as a Redis' replicas and settings change.

#include <chrono>
#include <csignal>
#include <string>
#include <vector>

#include "absl/log/check.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/redis_group.h"
#include "tests/harness/store_rig.h"

namespace arbiter::store {
namespace {

using test::CommitAt;
using test::Eventually;
using test::RedisServer;
using testing::AllOf;
using testing::HasSubstr;

std::vector<std::string> NoDisk() { return {"--appendonly", "no"}; }

// One service's store.
class Writer : public test::StoreLoop {
 public:
  explicit Writer(const std::string& url, const RedisOptions& options = {}) { Open(url, options); }

  // Creates a world that no other call has. Returns the error, or "" if it was acknowledged.
  std::string Write() {
    static int worlds = 0;
    return Create(absl::StrCat("w", ++worlds));
  }
  std::string Create(const std::string& world) {
    return std::string(Try<bool>(&Store::CommitWorld, CommitAt(1, world)).status().message());
  }
  bool WritesAgain() {
    return Eventually([&] { return Write().empty(); });
  }
};

void Promote(const RedisServer& replica) {
  CHECK_EQ(replica.Command({"REPLICAOF", "NO", "ONE"}), "OK");
  replica.MendLink();
}

TEST(Durability, EveryReplicaMustConfirmEvenForAServiceThatStartsWhileOneIsCutOff) {
  const RedisServer primary;
  const RedisServer near;
  const RedisServer far;
  near.Follow(primary);
  far.Follow(primary);
  Writer early(primary.url());
  ASSERT_EQ(early.Write(), "");

  far.CutLink();
  EXPECT_THAT(early.Write(), AllOf(HasSubstr("1 of 2 replicas"), HasSubstr("arbiter:replicas")));
  Writer late(primary.url());
  EXPECT_THAT(late.Write(), HasSubstr("1 of 2 replicas"));
  EXPECT_THAT(
      late.Await<absl::Status>([&](auto done) { late.store->PutPack("p", "", "files", done); })
          .message(),
      HasSubstr("1 of 2 replicas"));

  far.MendLink();
  EXPECT_TRUE(early.WritesAgain());
}

TEST(Durability, AFrozenReplicaIsWaitedForAsSoonAsItHasAttached) {
  const RedisServer primary;
  RedisServer replica;
  Writer writer(primary.url());
  ASSERT_EQ(writer.Write(), "");
  replica.Follow(primary);
  replica.process().Signal(SIGSTOP);
  EXPECT_THAT(writer.Write(), HasSubstr("0 of 1 replicas"));
}

TEST(Durability, APrimaryThatRestartsStillWaitsForItsReplica) {
  for (const char* append_only : {"yes", "no"}) {
    RedisServer primary({"--appendonly", append_only});
    const RedisServer replica;
    replica.Follow(primary);
    ASSERT_EQ(Writer(primary.url()).Write(), "");
    replica.CutLink();
    primary.Save();
    primary.Restart();
    primary.Command({"CONFIG", "SET", "appendonly", "yes"});
    EXPECT_THAT(Writer(primary.url()).Write(), HasSubstr("0 of 1 replicas")) << append_only;
  }
}

TEST(Durability, AReplicaThatIsPromotedAloneGoesOnWithItsDisk) {
  const RedisServer primary;
  const RedisServer replica;
  replica.Follow(primary);
  Writer before(primary.url());
  ASSERT_EQ(before.Write(), "");
  Promote(replica);
  EXPECT_EQ(Writer(replica.url()).Write(), "");
  EXPECT_THAT(replica.Command({"INFO", "commandstats"}), HasSubstr("cmdstat_waitaof"));
  EXPECT_THAT(before.Write(), HasSubstr("0 of 1 replicas"));
}

TEST(Durability, AReplicaThatIsPromotedAloneWithNoDiskWaitsForAnother) {
  const RedisServer primary(NoDisk());
  const RedisServer replica(NoDisk());
  replica.Follow(primary);
  ASSERT_EQ(Writer(primary.url()).Write(), "");
  Promote(replica);
  Writer writer(replica.url());
  EXPECT_THAT(writer.Write(), HasSubstr("0 of 1 replicas"));
  primary.Follow(replica);
  EXPECT_TRUE(writer.WritesAgain());
}

TEST(Durability, AReplicaThatIsPromotedWaitsForTheOtherReplicas) {
  const RedisServer primary;
  const RedisServer promoted;
  const RedisServer other;
  promoted.Follow(primary);
  other.Follow(primary);
  ASSERT_EQ(Writer(primary.url()).Write(), "");
  Promote(promoted);
  Writer writer(promoted.url());
  EXPECT_THAT(writer.Write(), HasSubstr("0 of 1 replicas"));
  other.Follow(promoted);
  EXPECT_TRUE(writer.WritesAgain());
}

TEST(Durability, AReplicaThatIsLongGoneIsGivenUpUnlessItIsTheLast) {
  const RedisServer primary;
  RedisServer first;
  RedisServer last;
  first.Follow(primary);
  last.Follow(primary);
  Writer writer(primary.url());
  ASSERT_EQ(writer.Write(), "");
  const auto let_years_pass = [&] {
    primary.Command({"HSET", "arbiter:replicas", "short_since", "1"});
  };

  first.Kill();
  EXPECT_THAT(writer.Write(), HasSubstr("1 of 2 replicas"));
  let_years_pass();
  EXPECT_TRUE(writer.WritesAgain());

  last.Kill();
  EXPECT_THAT(writer.Write(), HasSubstr("0 of 1 replicas"));
  let_years_pass();
  EXPECT_THAT(Writer(primary.url()).Write(), HasSubstr("0 of 1 replicas"));
  primary.Command({"DEL", "arbiter:replicas"});
  EXPECT_TRUE(writer.WritesAgain());
}

TEST(Durability, EachPrimaryOfAClusterWaitsForItsOwnReplicasUntilTheyAreForgotten) {
  test::RedisCluster cluster(2, /*replicas=*/true);
  const auto primary_of = [&](const std::string& world) {
    return &cluster.PrimaryOf(absl::StrCat("{", PartitionOf(world, 8), "}"));
  };
  const RedisServer& primary = *primary_of("a");
  std::string elsewhere = "b";
  while (primary_of(elsewhere) == &primary) elsewhere += "b";
  RedisServer& replica = cluster.ReplicaOf(primary);
  const std::string replica_id = replica.Command({"CLUSTER", "MYID"});
  replica.Kill();

  Writer writer(cluster.url());
  EXPECT_THAT(writer.Create("a"), AllOf(HasSubstr("0 of 1 replicas"), HasSubstr("CLUSTER FORGET")));
  EXPECT_EQ(writer.Create(elsewhere), "");
  ASSERT_EQ(primary.Command({"CLUSTER", "FORGET", replica_id}), "OK");
  EXPECT_TRUE(Eventually([&] {
    return writer.Try<bool>(&Store::SecureVersion, "a", CommitAt(1).next).value_or(false);
  }));
}

TEST(Durability, ARedisThatSyncsEachSecondIsWaitedForEvenWithoutConfig) {
  const RedisServer redis({"--appendfsync", "everysec", "--rename-command", "CONFIG", ""});
  // Each wait is then much shorter than the time between syncs.
  Writer writer(redis.url(), {.timeout = std::chrono::milliseconds(600)});
  for (int i = 0; i < 2; ++i) {
    // A disk that is busy can take longer still.
    ASSERT_TRUE(writer.WritesAgain());
    EXPECT_THAT(redis.Command({"INFO", "persistence"}),
                AllOf(HasSubstr("aof_buffer_length:0"), HasSubstr("aof_pending_bio_fsync:0")));
  }
}

TEST(Durability, WithoutConfigARedisThatNeverSyncsAcknowledgesNothing) {
  const RedisServer redis;
  ASSERT_EQ(redis.Command({"ACL", "SETUSER", "game", "on", ">word", "~arbiter:*", "&arbiter:*",
                           "+@all", "-@dangerous", "+info"}),
            "OK");
  Writer writer(absl::StrCat("redis://game:word@127.0.0.1:", redis.port()));
  ASSERT_EQ(writer.Write(), "");
  redis.Command({"CONFIG", "SET", "appendfsync", "no"});
  EXPECT_THAT(writer.Write(), HasSubstr("did not put it on its disk in time"));
}

TEST(Durability, ARedisThatLosesItsDiskWhileInUseTakesNoWrites) {
  const RedisServer redis;
  Writer writer(redis.url());
  redis.Command({"CONFIG", "SET", "appendonly", "no"});
  EXPECT_NE(writer.Write(), "");
  EXPECT_TRUE(
      Eventually([&] { return absl::StrContains(writer.Write(), "--durability primary"); }));
  redis.Command({"CONFIG", "SET", "appendonly", "yes"});
  EXPECT_TRUE(writer.WritesAgain());
}

}  // namespace
}  // namespace arbiter::store
