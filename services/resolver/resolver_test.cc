// Resolvers on a real Redis, behind a store that can lose commits and their replies, and skip time.

#include "services/resolver/resolver.h"

#include <atomic>
#include <deque>
#include <random>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/testing/protos.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/forwarding_store.h"
#include "services/testing/jobs.h"
#include "services/testing/manual_executor.h"
#include "tests/harness/store_rig.h"

namespace arbiter::resolver {
namespace {

using std::chrono::hours;
using test::Has;
using testing::HasSubstr;

constexpr std::string_view kPack = R"(
attribute_sets: {Purse: {Gold: 0}}
effects:
  Coin: {modifiers: [{attribute: Gold, value: 1}]}
  # With steps, its ticks cannot be leapt over.
  Wage: {duration: infinite, period: 1m, tick_on_apply: false, on_execute: [apply: Coin]}
abilities:
  Dig: {steps: [wait: 1h, apply: Coin]}
archetypes:
  Miner: {attribute_sets: [Purse], abilities: [Dig]}
)";

constexpr std::string_view kCoin = "command { apply { effect: 'Coin' target: 'm' } }";
constexpr std::string_view kWage = "command { apply { effect: 'Wage' target: 'm' } }";
constexpr std::string_view kDig = "command { activate { entity: 'm' ability: 'Dig' } }";

class FaultyStore : public test::ForwardingStore {
 public:
  enum class Fault : uint8_t { kNone, kLoseCommit, kLoseReply };

  FaultyStore(store::Store& next, Executor& executor)
      : ForwardingStore(&next), executor_(executor) {}

  Micros Now() const override { return ForwardingStore::Now() + skipped.load(); }

  void LoadWorld(const std::string& world, Result<store::WorldImage> done) override {
    ++loads;
    ForwardingStore::LoadWorld(world, std::move(done));
  }

  void CommitWorld(store::Commit commit, Result<bool> done) override {
    ++commits;
    const Fault fault = next_fault.exchange(Fault::kNone);
    if (fault == Fault::kLoseCommit) {
      executor_.Post(
          [done = std::move(done)]() mutable { std::move(done)(absl::UnavailableError("lost")); });
      return;
    }
    ForwardingStore::CommitWorld(std::move(commit), [fault, done = std::move(done)](
                                                        const absl::StatusOr<bool>& made) mutable {
      std::move(done)(fault == Fault::kLoseReply ? absl::UnavailableError("lost") : made);
    });
  }

  std::atomic<Fault> next_fault = Fault::kNone;
  std::atomic<Micros> skipped;
  std::atomic<int> commits = 0;
  std::atomic<int> loads = 0;

 private:
  Executor& executor_;
};

class ResolverTest : public testing::Test {
 protected:
  ResolverTest() { PublishPack(); }
  ~ResolverTest() override { rig_.loop.Stop(); }

  void PublishPack() {
    internal::StoredPack pack;
    pack.set_format(1);
    pack.add_files()->set_path("pack.yaml");
    pack.mutable_files(0)->set_text(kPack);
    CHECK_OK(rig_.Await<absl::Status>(
        [&](auto done) { store_.PutPack("p", "", pack.SerializeAsString(), done); }));
  }

  // All have one address, so each believes that it holds every lease.
  Resolver& Start(Options options = {}) {
    options.address = "shared";
    options.lease = hours(1);
    rig_.loop.Call([&] {
      resolvers_.emplace_back(Environment{still_clock_, rig_.loop, rig_.loop, rig_.loop, store_,
                                          random_, metrics_, options});
    });
    CHECK(test::Eventually(
        [&] { return rig_.OnLoop([&] { return resolvers_.back().readiness().ok(); }); }));
    return resolvers_.back();
  }

  internal::Job JobOf(const std::vector<std::string_view>& operations) {
    internal::Job job;
    job.set_world("w");
    for (const std::string_view text : operations) {
      auto operation = test::Parse<internal::Operation>(text);
      operation.mutable_request_id()->set_low(++last_request_);
      test::AddFramed(operation, *job.mutable_operations());
    }
    return job;
  }

  std::vector<internal::OperationResult> Submit(Resolver& resolver, const internal::Job& job) {
    return test::ResultsOf(
        rig_.Await<internal::JobResult>([&](auto done) { resolver.Submit(job, done); }));
  }
  internal::OperationResult Do(Resolver& resolver, std::string_view operation) {
    return Submit(resolver, JobOf({operation})).at(0);
  }

  void Populate(Resolver& resolver, std::string_view clock = "CLOCK_MANUAL") {
    ASSERT_THAT(Do(resolver, absl::StrCat("create_world { pack: 'p' clock: ", clock, " }")),
                Has("world { id: 'w' }"));
    ASSERT_THAT(Do(resolver, "command { spawn { entity: 'm' archetype: 'Miner' } }"),
                Has("outcome { accepted: true }"));
  }

  // Asks again while the world is catching up.
  double Gold(Resolver& resolver) {
    internal::OperationResult result;
    CHECK(test::Eventually([&] {
      return (result = Do(resolver, "evaluate { formulas: 'm.Gold' }")).has_values();
    })) << result;
    return result.values().values(0).number();
  }

  // No turn runs out of time, however busy the machine is.
  test::ManualExecutor still_clock_;
  test::StoreRig rig_;
  FaultyStore store_{*rig_.store, rig_.loop};
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): tests repeat exactly.
  Metrics metrics_{rig_.registry};
  std::deque<Resolver> resolvers_;
  int last_request_ = 0;
};

// The model is a counter.
TEST_F(ResolverTest, EachRequestCountsOnceThroughAnyMixOfFaultsRacesAndRetries) {
  const std::vector<Resolver*> resolvers = {&Start(), &Start()};
  Populate(*resolvers[0]);
  std::mt19937 dice(7);  // NOLINT(bugprone-random-generator-seed)
  std::vector<internal::Job> sent;
  double gold = 0;
  for (int step = 0; step < 300; ++step) {
    store_.next_fault = static_cast<FaultyStore::Fault>(dice() % 3);
    const bool retry = !sent.empty() && dice() % 4 == 0;
    if (!retry) sent.push_back(JobOf(std::vector(1 + dice() % 3, kCoin)));
    if (!retry) gold += static_cast<double>(CountFrames(sent.back().operations()));
    const std::vector<internal::OperationResult> results =
        Submit(*resolvers[dice() % 2], retry ? sent[dice() % sent.size()] : sent.back());
    ASSERT_THAT(results, testing::Each(Has(retry ? "outcome { accepted: true repeat: true }"
                                                 : "outcome { accepted: true }")));
    ASSERT_EQ(Gold(*resolvers[dice() % 2]), gold) << "step " << step;
  }
  EXPECT_GT(metrics_.conflicts.Value(), 0);
}

TEST_F(ResolverTest, CommandsThatWaitTogetherShareOneCommit) {
  Resolver& resolver = Start();
  Populate(resolver);
  const int before = store_.commits;
  Submit(resolver, JobOf(std::vector(500, kCoin)));
  EXPECT_EQ(store_.commits - before, 1);
  EXPECT_EQ(Gold(resolver), 500);
}

TEST_F(ResolverTest, AWorldWithTooManyJobsWaitingTurnsTheRestAway) {
  Resolver& resolver = Start();
  Populate(resolver);
  rig_.loop.Call([&] {
    for (int i = 0; i < 1005; ++i)
      resolver.Submit(JobOf({kCoin}), [](const internal::JobResult&) {});
  });
  EXPECT_EQ(Gold(resolver), 1000);
  EXPECT_GE(metrics_.shed_jobs.Value(), 5);
}

TEST_F(ResolverTest, CreatingAndDeletingSurviveALostReply) {
  Resolver& resolver = Start();
  store_.next_fault = FaultyStore::Fault::kLoseReply;
  Populate(resolver);
  EXPECT_THAT(Do(resolver, "create_world { pack: 'p' }"), Has("error { code: 6 }"));
  store_.next_fault = FaultyStore::Fault::kLoseReply;
  EXPECT_FALSE(Do(resolver, "delete_world {}").has_error());
  EXPECT_THAT(Do(resolver, "delete_world {}"), Has("error { code: 5 }"));
}

TEST_F(ResolverTest, AJobThatItsGatewayHasGivenUpOnIsNotDone) {
  Resolver& resolver = Start();
  Populate(resolver);
  internal::Job late = JobOf({kCoin});
  late.set_expires_at_us(1);
  EXPECT_THAT(Submit(resolver, late).at(0), Has("error { code: 14 }"));
  EXPECT_EQ(Gold(resolver), 0);
}

TEST_F(ResolverTest, FlushedScriptsCostNoRequest) {
  Resolver& resolver = Start();
  Populate(resolver);
  rig_.redis.Command({"SCRIPT", "FLUSH"});
  EXPECT_THAT(Do(resolver, kCoin), Has("outcome { accepted: true }"));
  EXPECT_EQ(Gold(resolver), 1);
}

TEST_F(ResolverTest, TheWindowOfARunningRequestStartsWhenItCompletes) {
  Resolver& resolver = Start();
  Populate(resolver);
  const internal::Job dig = JobOf({kDig});
  const internal::Job coin = JobOf({kCoin});
  Submit(resolver, dig);
  Submit(resolver, coin);

  store_.skipped = hours(1);
  Do(resolver, "command { advance { by { seconds: 1 } } }");
  Resolver& successor = Start();
  EXPECT_THAT(Submit(successor, dig).at(0), Has("outcome { repeat: true }"));
  EXPECT_FALSE(Submit(successor, coin).at(0).outcome().repeat());

  Do(successor, "command { advance { by { seconds: 3600 } } }");
  EXPECT_THAT(Submit(Start(), dig).at(0),
              Has("outcome { repeat: true completion { ending: ENDING_COMPLETED } }"));
  EXPECT_EQ(rig_.redis.Command({"XLEN", rig_.redis.Key("*:journal:w")}), "3");
}

// The pace is 100 requests a second, and a turn can spend one second's worth.
TEST_F(ResolverTest, AWorldPastItsJournalsPaceIsSlowedAndRefusesNothing) {
  Resolver& resolver = Start({.host = {.journal_bytes = size_t{30} * 100 * 24}});
  Populate(resolver);
  const int before = store_.commits;
  EXPECT_THAT(Submit(resolver, JobOf(std::vector(150, kCoin))),
              testing::Each(Has("outcome { accepted: true }")));
  EXPECT_GT(store_.commits - before, 1);
  EXPECT_EQ(Gold(resolver), 150);
}

TEST_F(ResolverTest, AFullFeedIsTrimmedAndRepeatsAreStillKnown) {
  Resolver& resolver = Start({.host = {.feed_bytes = 1024}});
  Populate(resolver);
  const internal::Job first = JobOf({kCoin});
  Submit(resolver, first);
  for (int i = 0; i < 40; ++i) ASSERT_THAT(Do(resolver, kCoin), Has("outcome { accepted: true }"));
  EXPECT_LT(std::stoi(rig_.redis.Command({"XLEN", rig_.redis.Key("*:feed:w")})), 10);
  EXPECT_THAT(Submit(Start(), first).at(0), Has("outcome { repeat: true }"));
}

TEST_F(ResolverTest, AFullRedisRefusesCommandsWithoutReloadsAndStillServesReads) {
  Resolver& resolver = Start();
  Populate(resolver);
  const int loads = store_.loads;
  rig_.redis.Command({"CONFIG", "SET", "maxmemory", "1"});
  EXPECT_THAT(Do(resolver, kCoin), Has("outcome { accepted: true }"));
  for (int i = 0; i < 20; ++i) EXPECT_THAT(Do(resolver, kCoin).error().message(), HasSubstr("OOM"));
  EXPECT_EQ(Gold(resolver), 1);
  rig_.redis.Command({"CONFIG", "SET", "maxmemory", "0"});
  EXPECT_TRUE(test::Eventually([&] { return Do(resolver, kCoin).outcome().accepted(); }));
  EXPECT_EQ(Gold(resolver), 2);
  EXPECT_EQ(store_.loads, loads);
}

TEST_F(ResolverTest, AnUnusedWorldSleepsAndCatchesUpInSlices) {
  Resolver& resolver = Start();
  Populate(resolver, "CLOCK_REAL_TIME");
  Do(resolver, kWage);
  EXPECT_EQ(rig_.redis.Key("*:due"), "");
  const int before = store_.commits;
  store_.skipped = hours(24 * 30);
  EXPECT_GE(Gold(resolver), 30 * 24 * 60);
  EXPECT_GT(store_.commits - before, 1);
}

TEST_F(ResolverTest, ARunningRequestKeepsItsWorldAwakeForTheSweep) {
  Resolver& resolver = Start();
  Populate(resolver, "CLOCK_REAL_TIME");
  Do(resolver, kDig);
  ASSERT_NE(rig_.redis.Key("*:due"), "");
  store_.skipped = hours(2);
  ASSERT_TRUE(test::Eventually([&] { return rig_.redis.Key("*:due").empty(); }));
  EXPECT_EQ(Gold(resolver), 1);
}

TEST_F(ResolverTest, CallersAreToldToRetryDuringALongAdvanceAndCanStillDelete) {
  Resolver& resolver = Start({.patience = Micros(0)});
  Populate(resolver);
  Do(resolver, kWage);
  const internal::OperationResult advance =
      Do(resolver, "command { advance { by { seconds: 3000000000 } } }");
  EXPECT_TRUE(advance.outcome().accepted() && !advance.outcome().has_completion());
  EXPECT_THAT(Do(resolver, kCoin), Has("error { code: 14 message: 'the world is catching up on its "
                                       "timers' retry_after_ms: 500 }"));
  EXPECT_FALSE(Submit(resolver, JobOf({kCoin, "delete_world {}"})).at(1).has_error());
  EXPECT_THAT(Do(resolver, absl::StrCat("get_request { request_id: '",
                                        advance.outcome().request_id(), "' }")),
              Has("outcome { completion { ending: ENDING_CANCELLED } }"));
}

TEST_F(ResolverTest, AnUnusedWorldExpiresButNotWhileItIsWatched) {
  Resolver& resolver = Start();
  Populate(resolver, "CLOCK_MANUAL expire_after { seconds: 3600 }");
  store_.skipped = std::chrono::minutes(59);
  Do(resolver, "keep_awake {}");
  store_.skipped = std::chrono::minutes(2 * 59);
  // A sweep that finds nothing due leaves no mark, so the index is asked.
  double due = 0;
  ASSERT_TRUE(absl::SimpleAtod(rig_.redis.Command({"ZSCORE", rig_.redis.Key("*:due"), "w"}), &due));
  EXPECT_GT(due, rig_.OnLoop([&] { return store_.Now().count(); }));
  EXPECT_THAT(Do(resolver, "get_world {}"), Has("world { expire_after_us: 3600000000 }"));

  // The time that is skipped must not look like an outage.
  rig_.loop.Call([&] {
    store_.WriteAvailability(store::PartitionOf("w", store_.partitions()), Micros::max(), {});
  });
  store_.skipped = hours(3);
  ASSERT_TRUE(test::Eventually([&] { return metrics_.expiries.Value() == 1; }));
  EXPECT_THAT(Do(resolver, "get_world {}"), Has("error { code: 5 }"));
  EXPECT_EQ(rig_.redis.Key("*:due"), "");
}

TEST_F(ResolverTest, PastItsLimitTheCacheDropsUnusedWorldsAndLosesNothing) {
  Resolver& resolver = Start({.cache_entities = 1});
  Populate(resolver);
  Do(resolver, kCoin);
  Do(resolver, "command { spawn { entity: 'n' } }");
  ASSERT_TRUE(test::Eventually([&] { return metrics_.cached_worlds.Value() == 0; }));
  EXPECT_EQ(Gold(resolver), 1);
}

TEST_F(ResolverTest, AWorldWithoutItsPackIsUnavailableUntilItIsPublishedAgain) {
  Populate(Start());
  rig_.redis.Command({"DEL", rig_.redis.Key("*:id:p")});
  Resolver& successor = Start();
  EXPECT_THAT(Do(successor, kCoin),
              Has("error { code: 14 message: 'pack p is not in Redis; publish it again' }"));
  PublishPack();
  EXPECT_THAT(Do(successor, kCoin), Has("outcome { accepted: true }"));
}

TEST_F(ResolverTest, ARecordOfAnotherFormatIsRefusedAndItsWorldCanBeDeleted) {
  Populate(Start());
  rig_.redis.Command({"HSET", rig_.redis.Key("*:world:w"), "e:1",
                      test::Parse<internal::StoredEntity>("format: 3").SerializeAsString()});
  Resolver& successor = Start();
  EXPECT_THAT(Do(successor, kCoin).error().message(), HasSubstr("has format 3"));
  EXPECT_FALSE(Do(successor, "delete_world {}").has_error());
  Populate(successor);
}

}  // namespace
}  // namespace arbiter::resolver
