// What every Store does. The simulation's rests on this being true of the one in memory too.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/store/memory/memory_store.h"
#include "tests/harness/redis_group.h"
#include "tests/harness/store_rig.h"

namespace arbiter::store {
namespace {

using std::chrono::hours;
using test::CommitAt;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using Texts = std::vector<std::string>;

// NOLINTNEXTLINE(misc-multiple-inheritance): the rig is also used without a fixture.
class StoreContract : public testing::TestWithParam<std::string>, protected test::StoreLoop {
 protected:
  StoreContract() {
    if (GetParam() == "memory") {
      store = std::make_unique<MemoryStore>(data_, loop);
      return;
    }
    if (GetParam() == "cluster") {
      // It takes seconds to form, so the tests share it under prefixes of their own.
      static test::RedisCluster cluster(3, /*replicas=*/true);
      Open(cluster.url(), {.prefix = testing::UnitTest::GetInstance()->current_test_info()->name(),
                           .durability = Durability::kReplicas});
    } else if (GetParam() == "redis") {
      Open(server_.emplace().url());
    } else {
      const std::string program =
          GetParam() == "valkey" ? test::Variable("ARBITER_VALKEY_ENV") + "/bin/valkey-server"
                                 : test::Variable("ARBITER_OLD_REDIS_ENV") + "/bin/redis-server";
      Open(server_.emplace(Texts{"--appendfsync", "always"}, program).url(),
           {.timeout = std::chrono::seconds(20), .durability = Durability::kDisk});
    }
  }
  ~StoreContract() override { loop.Stop(); }

  Texts Renew(const std::string& resolver, Micros lifetime = hours(1)) {
    return Try<Texts>(&Store::RenewLeases, resolver, lifetime).value();
  }
  std::vector<DueWorld> Due(Micros until) {
    return Try<std::vector<DueWorld>>(&Store::ListDue, PartitionOf("w", 8), until).value();
  }
  void Publish(const std::string& id, const std::string& name) {
    CHECK_OK(
        Await<absl::Status>([&](auto done) { store->PutPack(id, name, "files of " + id, done); }));
  }

  MemoryData data_{loop, 8, /*page_size=*/8};
  std::optional<test::RedisServer> server_;
};

INSTANTIATE_TEST_SUITE_P(, StoreContract,
                         testing::Values("memory", "redis", "cluster", "redis_7_2", "valkey"),
                         [](const auto& each) { return each.param; });

TEST_P(StoreContract, AGatewayIsKnownOfUntilItsNoteLapses) {
  EXPECT_FALSE(Try<bool>(&Store::HasGateway).value());
  loop.Call([&] { store->NoteGateway(hours(1)); });
  EXPECT_TRUE(Try<bool>(&Store::HasGateway).value());
  loop.Call([&] { store->NoteGateway(std::chrono::milliseconds(1)); });
  EXPECT_TRUE(test::Eventually([&] { return !Try<bool>(&Store::HasGateway).value(); }));
}

TEST_P(StoreContract, EachPartitionKeepsItsOutagesUntilItIsGivenOthers) {
  const std::vector<Outage> outages = {{Micros(0), hours(1)}, {hours(2), hours(500'000)}};
  loop.Call([&] {
    store->WriteAvailability(3, hours(4), outages);
    store->WriteAvailability(3, hours(5), std::nullopt);
  });
  EXPECT_THAT(Try<Availability>(&Store::ReadAvailability, 3).value(), FieldsAre(hours(5), outages));
  EXPECT_THAT(Try<Availability>(&Store::ReadAvailability, 4).value(),
              FieldsAre(Micros(0), IsEmpty()));
}

TEST_P(StoreContract, ACommitNeedsTheSequenceAndTheToken) {
  ASSERT_TRUE(Make(CommitAt(1)));
  EXPECT_FALSE(Make(CommitAt(1)));
  EXPECT_FALSE(Make(CommitAt(3)));
  Commit other_token = CommitAt(2);
  other_token.expected.token = 8;
  other_token.entities = {{1, "never"}};
  EXPECT_FALSE(Make(other_token));
  EXPECT_THAT(Load().entities, IsEmpty());
  EXPECT_THAT(Load().journal, ElementsAre("record 1"));
}

TEST_P(StoreContract, ALargeWholeCommitReplacesTheWorldOrChangesNothing) {
  Commit first = CommitAt(1);
  first.entities = {{1, "old"}};
  first.deltas = {{1, "old"}};
  ASSERT_TRUE(Make(first));
  const auto whole = [](uint64_t sequence) {
    Commit commit = CommitAt(sequence);
    commit.is_whole = true;
    commit.entities = {{1, ""}};
    commit.deltas = {{1, ""}};
    commit.running_requests = {{"id", "running"}};
    for (uint64_t serial = 2; serial < 5002; ++serial) commit.entities.emplace_back(serial, "new");
    return commit;
  };
  EXPECT_FALSE(Make(whole(3)));
  EXPECT_THAT(Load().entities, ElementsAre("old"));
  ASSERT_TRUE(Make(whole(2)));
  ASSERT_TRUE(Make(CommitAt(3)));
  const WorldImage image = Load();
  EXPECT_EQ(image.entities, Texts(5000, "new"));
  EXPECT_THAT(image.deltas, IsEmpty());
  EXPECT_THAT(image.running_requests, ElementsAre("running"));
}

TEST_P(StoreContract, APieceIsKeptForItsLifetime) {
  const auto put = [&](Micros lifetime) {
    CHECK_OK(
        Await<absl::Status>([&](auto done) { store->PutPiece("p", "bytes", lifetime, done); }));
  };
  const auto get = [&] { return Try<std::optional<std::string>>(&Store::GetPiece, "p").value(); };
  put(hours(1));
  EXPECT_EQ(get(), "bytes");
  put(std::chrono::milliseconds(1));
  EXPECT_TRUE(test::Eventually([&] { return !get(); }));
}

TEST_P(StoreContract, OnlyThePresentVersionCanBeSecured) {
  EXPECT_TRUE(Try<bool>(&Store::SecureVersion, "w", Version{}).value());
  ASSERT_TRUE(Make(CommitAt(1)));
  EXPECT_TRUE(Try<bool>(&Store::SecureVersion, "w", Version{1, 7}).value());
  EXPECT_FALSE(Try<bool>(&Store::SecureVersion, "w", Version{1, 8}).value());
  EXPECT_FALSE(Try<bool>(&Store::SecureVersion, "w", Version{}).value());
  EXPECT_EQ(Try<Version>(&Store::ReadVersion, "w").value(), (Version{1, 7}));
}

TEST_P(StoreContract, WritesAndDeletesMoreRecordsThanLuaCanUnpack) {
  Commit commit = CommitAt(1);
  for (uint64_t serial = 1; serial <= 9000; ++serial)
    commit.entities.emplace_back(serial, std::string("\0\r\n", 3));
  ASSERT_TRUE(Make(commit));
  EXPECT_EQ(Load().entities.size(), 9000);
  commit = CommitAt(2);
  for (uint64_t serial = 2; serial <= 9000; ++serial) commit.entities.emplace_back(serial, "");
  ASSERT_TRUE(Make(commit));
  EXPECT_THAT(Load().entities, ElementsAre(std::string("\0\r\n", 3)));
}

TEST_P(StoreContract, OfTwoRecordsTheLaterCountsAndADeletionCountsLast) {
  Commit commit = CommitAt(1);
  commit.entities = {{1, "old"}, {1, "new"}, {2, ""}, {2, "gone"}};
  commit.running_requests = {{"a", "running"}, {"b", "running too"}};
  ASSERT_TRUE(Make(commit));
  EXPECT_THAT(Load().entities, ElementsAre("new"));
  EXPECT_THAT(Load().running_requests, UnorderedElementsAre("running", "running too"));
}

TEST_P(StoreContract, TheFeedAndTheJournalAreTrimmedApartAndTheReplayLogIsNot) {
  for (const uint64_t sequence : {1, 2, 3, 4}) {
    Commit commit = CommitAt(sequence);
    commit.replay_log = "replay";
    commit.journal.oldest_kept = sequence / 2;
    commit.feed.oldest_kept = sequence - 1;
    if (sequence == 3) commit.journal = {};
    ASSERT_TRUE(Make(commit));
  }
  EXPECT_THAT(Load().journal, ElementsAre("record 2", "record 4"));
  EXPECT_THAT(Try<FeedPage>(&Store::ReadFeed, "w", 0).value().records,
              ElementsAre("record 3", "record 4"));
  EXPECT_THAT(Try<FeedPage>(&Store::ReadFeed, "w", 3).value(),
              FieldsAre(Version{4, 7}, true, ElementsAre("record 4")));
  EXPECT_EQ(Try<Texts>(&Store::ReadReplayLog, "w", 0).value().size(), 4);
}

TEST_P(StoreContract, ALongJournalAndItsDeltasAreLoadedWhole) {
  Texts records;
  for (uint64_t sequence = 1; sequence <= 70; ++sequence) {
    Commit commit = CommitAt(sequence);
    commit.deltas = {{sequence, absl::StrCat("delta ", sequence)}, {sequence - 2, ""}};
    records.push_back(commit.journal.record);
    ASSERT_TRUE(Make(commit));
  }
  EXPECT_EQ(Load().journal, records);
  EXPECT_THAT(Load().deltas, UnorderedElementsAre("delta 69", "delta 70"));
}

TEST_P(StoreContract, AnIdleWorldLosesItsJournalAndNothingElse) {
  Commit commit = CommitAt(1);
  commit.retention = std::chrono::milliseconds(1);
  ASSERT_TRUE(Make(commit));
  EXPECT_TRUE(test::Eventually([&] { return Load().journal.empty(); }));
  EXPECT_EQ(Load().header, "header");
}

TEST_P(StoreContract, ARecordThatDoesNotRenewItsStreamTrimsNothingAndLeavesItsLifetime) {
  ASSERT_TRUE(Make(CommitAt(1)));
  Commit commit = CommitAt(2);
  commit.journal.oldest_kept = 2;
  commit.journal.renews = false;
  commit.retention = std::chrono::milliseconds(1);
  ASSERT_TRUE(Make(commit));
  ASSERT_TRUE(test::Eventually(
      [&] { return Try<FeedPage>(&Store::ReadFeed, "w", 0).value().records.empty(); }));
  EXPECT_THAT(Load().journal, ElementsAre("record 1", "record 2"));
}

TEST_P(StoreContract, DueTimesKeepEveryMicrosecondAndAreOnlyEverPutOff) {
  const Micros due(1'798'204'567'123'457);
  Commit commit = CommitAt(1);
  commit.due = due;
  ASSERT_TRUE(Make(commit));
  EXPECT_THAT(Due(due - Micros(1)), IsEmpty());
  EXPECT_THAT(Due(due), ElementsAre(FieldsAre("w", due)));
  loop.Call([&] {
    store->Postpone("w", due + hours(1));
    store->Postpone("w", due);
  });
  EXPECT_THAT(Due(due + hours(1)), ElementsAre(FieldsAre("w", due + hours(1))));
  ASSERT_TRUE(Make(CommitAt(2)));
  loop.Call([&] { store->Postpone("w", due); });
  EXPECT_THAT(Due(due + hours(1)), IsEmpty());
}

TEST_P(StoreContract, ADeletedWorldLeavesItsVersionAndJournalUntilTheyLapse) {
  ASSERT_TRUE(Make(CommitAt(1)));
  Commit deletion = CommitAt(2);
  deletion.kind = Commit::Kind::kDelete;
  ASSERT_TRUE(Make(deletion));
  EXPECT_EQ(Load().header, std::nullopt);
  EXPECT_EQ(Load().journal.size(), 2);
  EXPECT_FALSE(Try<FeedPage>(&Store::ReadFeed, "w", 0).value().exists);
  EXPECT_THAT(Try<Texts>(&Store::ListWorlds, "", 9).value(), IsEmpty());

  deletion = CommitAt(3);
  deletion.kind = Commit::Kind::kDelete;
  deletion.retention = std::chrono::milliseconds(1);
  ASSERT_TRUE(Make(deletion));
  ASSERT_TRUE(test::Eventually([&] { return Load().version == Version{}; }));
  ASSERT_TRUE(Make(CommitAt(1)));
  EXPECT_THAT(Load().journal, ElementsAre("record 1"));
}

TEST_P(StoreContract, AnIdThatIsNoWorldCanHaveMoves) {
  Commit commit = CommitAt(1);
  commit.kind = Commit::Kind::kVacant;
  commit.header.clear();
  commit.moves = {{"m", "move"}};
  commit.moving = Commit::Moving::kYes;
  ASSERT_TRUE(Make(commit));
  EXPECT_THAT(Load().moves, ElementsAre("move"));
  EXPECT_EQ(Load().header, std::nullopt);
  EXPECT_THAT(Try<Texts>(&Store::ListWorlds, "", 9).value(), IsEmpty());
  EXPECT_THAT(Try<Texts>(&Store::ListMoving, PartitionOf("w", 8)).value(), ElementsAre("w"));
  commit = CommitAt(2);
  commit.kind = Commit::Kind::kDelete;
  commit.moving = Commit::Moving::kNo;
  ASSERT_TRUE(Make(commit));
  EXPECT_THAT(Load().moves, IsEmpty());
  EXPECT_THAT(Try<Texts>(&Store::ListMoving, PartitionOf("w", 8)).value(), IsEmpty());
}

TEST_P(StoreContract, IdsStayTextAndAreListedInOrder) {
  const Texts ids = {"*", "a b", "w", "{0}:due", "世界"};
  for (const std::string& id : ids) ASSERT_TRUE(Make(CommitAt(1, id)));
  EXPECT_EQ(Try<Texts>(&Store::ListWorlds, "", 9).value(), ids);
  EXPECT_THAT(Try<Texts>(&Store::ListWorlds, "a b", 2).value(), ElementsAre("w", "{0}:due"));
}

TEST_P(StoreContract, LeasesMoveOnlyWhenTheirHolderGivesThemOrLapses) {
  EXPECT_EQ(std::ranges::count(Renew("a"), "a"), 8);
  EXPECT_EQ(std::ranges::count(Renew("b"), "a"), 8);
  EXPECT_EQ(std::ranges::count(Renew("a"), "b"), 4);
  EXPECT_EQ(std::ranges::count(Renew("b", Micros(0)), "a"), 8);
  Renew("a", std::chrono::milliseconds(1));
  EXPECT_TRUE(test::Eventually([&] { return std::ranges::count(Renew("c"), "c") == 8; }));
}

TEST_P(StoreContract, AReaderOfBansHearsOfEachChangeOnce) {
  using Bans = std::vector<BanRecord>;
  const auto put = [&](const std::string& subject, const std::string& record) {
    CHECK_OK(Await<absl::Status>([&](auto done) { store->PutBan(subject, record, done); }));
  };
  const auto is = [](const char* record) { return testing::Field(&BanRecord::record, record); };
  put("ann", "ann banned");
  put("bob", "bob banned");
  const Bans first = Try<Bans>(&Store::ReadBans, Micros(0), 1).value();
  ASSERT_THAT(first, testing::ElementsAre(is("ann banned")));
  put("ann", "ann lifted");
  const Bans rest = Try<Bans>(&Store::ReadBans, first[0].time, 9).value();
  ASSERT_THAT(rest, testing::ElementsAre(is("bob banned"), is("ann lifted")));
  EXPECT_EQ(Try<Bans>(&Store::ReadBans, Micros(0), 9).value(), rest);
  EXPECT_EQ(Try<Bans>(&Store::ReadBans, rest[1].time, 9).value(), Bans());
}

TEST_P(StoreContract, ANameLeadsToTheLastPackPublishedUnderIt) {
  using Text = std::optional<std::string>;
  Publish("first", "game");
  Publish("second", "game");
  EXPECT_EQ(Try<Text>(&Store::FindPack, "game").value(), "second");
  EXPECT_EQ(Try<Text>(&Store::FindPack, "first").value(), "first");
  EXPECT_EQ(Try<Text>(&Store::FindPack, "other").value(), std::nullopt);
  EXPECT_EQ(Try<Text>(&Store::GetPack, "first").value(), "files of first");
  EXPECT_THAT(Try<std::vector<Publication>>(&Store::ListPacks, 0, 9).value(),
              UnorderedElementsAre(FieldsAre("second", "game", true, testing::_),
                                   FieldsAre("first", "game", false, testing::_)));
}

TEST_P(StoreContract, ASubscriberHearsOfItsWorldsCommits) {
  bool subscribed = false;
  Texts heard;
  loop.Call([&] {
    store->Subscribe("w",
                     {.on_record = [&](std::string_view record) { heard.emplace_back(record); },
                      .on_subscribed = [&] { subscribed = true; }});
  });
  ASSERT_TRUE(test::Eventually([&] { return OnLoop([&] { return subscribed; }); }));
  EXPECT_TRUE(Make(CommitAt(1, "other")) && Make(CommitAt(1)) && !Make(CommitAt(1)) &&
              Make(CommitAt(2)));
  EXPECT_TRUE(test::Eventually(
      [&] { return OnLoop([&] { return heard == Texts{"record 1", "record 2"}; }); }));
  loop.Stop();
}

TEST_P(StoreContract, AnOutboxKeepsEachCommitsRecordUntilItIsCopied) {
  const uint32_t partition = PartitionOf("w", 8);
  const auto drain = [&](OutboxPosition copied, size_t bytes) {
    return Try<OutboxPage>(&Store::DrainOutbox, partition, copied, bytes).value();
  };
  const auto size = [&] { return Try<OutboxSize>(&Store::ReadOutboxSize, partition).value(); };
  for (const auto& [sequence, record] :
       {std::pair(1, "one"), {1, "never"}, {2, ""}, {3, "three"}}) {
    Commit commit = CommitAt(sequence);
    commit.outbox = record;
    Make(commit);
  }
  EXPECT_TRUE(
      Await<absl::Status>([&](auto done) { store->AppendToOutbox(partition, "four", done); }).ok());
  EXPECT_THAT(size(), FieldsAre(12, 0));

  const OutboxPage first = drain({}, 4);
  ASSERT_THAT(first.records,
              ElementsAre(FieldsAre(testing::_, "one"), FieldsAre(testing::_, "three")));
  EXPECT_EQ(drain({}, 4).records, first.records);
  const OutboxPage second = drain(first.records[1].first, 1000);
  ASSERT_THAT(second.records, ElementsAre(FieldsAre(testing::Gt(first.records[1].first), "four")));
  EXPECT_EQ(second.outbox, first.outbox);
  EXPECT_EQ(drain(first.records[0].first, 1000).trimmed, first.records[1].first);
  EXPECT_THAT(size(), FieldsAre(12, 8));
  EXPECT_THAT(drain(second.records[0].first, 1000).records, IsEmpty());
  EXPECT_EQ(size().bytes(), 0U);
}

TEST_P(StoreContract, ADormantWorldIsOnlyItsTokenAndWakesAsItWas) {
  Commit first = CommitAt(1);
  first.entities = {{5, "five"}};
  first.due = hours(1);
  ASSERT_TRUE(Make(first));
  const Version dormant = first.next.AsDormant();
  Commit sleep{.world = "w",
               .kind = Commit::Kind::kSleep,
               .expected = {1, 8},
               .next = dormant,
               .was_due = false};
  EXPECT_FALSE(Make(sleep));
  sleep.expected = first.next;
  ASSERT_TRUE(Make(sleep));

  EXPECT_EQ(Load().version, dormant);
  EXPECT_EQ(Load().header, std::nullopt);
  EXPECT_EQ(Try<Version>(&Store::ReadVersion, "w").value(), dormant);
  EXPECT_TRUE(Try<FeedPage>(&Store::ReadFeed, "w", 1U)->exists);
  EXPECT_THAT(Try<Texts>(&Store::ListWorlds, "", 9U).value(), IsEmpty());
  EXPECT_THAT(Due(hours(1)), testing::SizeIs(1));
  EXPECT_FALSE(Make(CommitAt(1)));
  EXPECT_FALSE(Make(CommitAt(2)));

  Commit wake{.world = "w",
              .kind = Commit::Kind::kWake,
              .expected = {0, 8},
              .next = first.next,
              .header = "header",
              .entities = first.entities,
              .was_due = false};
  EXPECT_FALSE(Make(wake));
  wake.expected = dormant;
  ASSERT_TRUE(Make(wake));
  EXPECT_FALSE(Make(wake));
  EXPECT_THAT(Load().entities, ElementsAre("five"));
  EXPECT_THAT(Load().journal, ElementsAre("record 1"));
  EXPECT_THAT(Try<Texts>(&Store::ListWorlds, "", 9U).value(), ElementsAre("w"));
  EXPECT_TRUE(Make(CommitAt(2)));
}

}  // namespace
}  // namespace arbiter::store
