// A world's expiry, through outages, on a clock that the test moves.

#include <chrono>
#include <deque>
#include <random>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "common/testing/protos.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/resolver/availability.h"
#include "services/resolver/resolver.h"
#include "services/runtime/posix/prometheus_registry.h"
#include "services/store/memory/memory_store.h"
#include "services/testing/jobs.h"
#include "services/testing/manual_executor.h"

namespace arbiter::resolver {
namespace {

using std::chrono::seconds;

class BreakableStore : public store::MemoryStore {
 public:
  BreakableStore(store::MemoryData& data, Executor& executor)
      : MemoryStore(data, executor), executor_(executor) {}

  absl::Status status() const override { return fault; }

  absl::Status fault;

 private:
  void Exchange(Task call, Callback<absl::Status> reply) override {
    if (fault.ok()) std::move(call)();
    executor_.Post([reply = std::move(reply), why = fault]() mutable { std::move(reply)(why); });
  }

  Executor& executor_;
};

// The world has 200 seconds, and the tenth more makes it 220.
class ExpiryTest : public testing::Test {
 protected:
  ExpiryTest() {
    Publish(R"(format: 1 files { path: "pack.yaml" text: "tags: [A]" })");
    StartResolver();
    Pass(seconds(10));
    EXPECT_THAT(Do("create_world { pack: 'p' expire_after { seconds: 200 } }"),
                test::Has("world { id: 'w' }"));
  }

  void Publish(std::string_view pack) {
    data_.PutPack("p", "", test::Parse<internal::StoredPack>(pack).SerializeAsString());
  }

  // The one before it never runs again.
  void StartResolver() {
    test::ManualExecutor& process = processes_.emplace_back();
    store::Store& store = stores_.emplace_back(data_, process);
    resolvers_.emplace_back(Environment{
        process, process, process, process, store, random_, metrics_, {.address = "r"}});
  }

  void Pass(seconds time) {
    for (; time > seconds(0); --time) {
      wall_.Run(seconds(1));
      if (has_gateway_) data_.NoteGateway(seconds(1));
      if (!frozen_) processes_.back().Run(seconds(1));
    }
  }

  internal::OperationResult Do(std::string_view operation) {
    internal::Job job;
    job.set_world("w");
    auto parsed = test::Parse<internal::Operation>(operation);
    parsed.mutable_request_id()->set_low(++requests_);
    test::AddFramed(parsed, *job.mutable_operations());
    internal::JobResult answer;
    resolvers_.back().Submit(job, [&](internal::JobResult result) { answer = std::move(result); });
    processes_.back().Run();
    return test::ResultsOf(answer).at(0);
  }

  void ExpectExpiryAfter(seconds time) {
    Pass(time - seconds(5));
    EXPECT_TRUE(data_.LoadWorld("w").header.has_value());
    Pass(seconds(10));
    EXPECT_FALSE(data_.LoadWorld("w").header.has_value());
    EXPECT_EQ(metrics_.expiries.Value(), 1);
  }

  bool has_gateway_ = true;
  bool frozen_ = false;
  int requests_ = 0;
  test::ManualExecutor wall_;
  store::MemoryData data_{wall_, 1};
  std::mt19937_64 random_{1};
  PrometheusRegistry registry_;
  Metrics metrics_{registry_};
  std::deque<test::ManualExecutor> processes_;
  std::deque<BreakableStore> stores_;
  std::deque<Resolver> resolvers_;
};

TEST_F(ExpiryTest, TimeWithoutTheStoreDoesNotCount) {
  Pass(seconds(100));
  stores_.back().fault = absl::UnavailableError("down");
  Pass(seconds(1000));
  stores_.back().fault = absl::OkStatus();
  ExpectExpiryAfter(seconds(120));
}

TEST_F(ExpiryTest, TimeWithoutAGatewayDoesNotCount) {
  Pass(seconds(100));
  has_gateway_ = false;
  Pass(seconds(1000));
  has_gateway_ = true;
  ExpectExpiryAfter(seconds(120));
}

TEST_F(ExpiryTest, TimeWithAFrozenResolverDoesNotCount) {
  Pass(seconds(100));
  frozen_ = true;
  Pass(seconds(1000));
  frozen_ = false;
  ExpectExpiryAfter(seconds(120));
}

TEST_F(ExpiryTest, DisuseAddsUpAcrossOutagesAndResolvers) {
  for (int outage = 0; outage < 2; ++outage) {
    Pass(seconds(50));
    frozen_ = true;
    Pass(seconds(300));
    StartResolver();
    frozen_ = false;
  }
  ExpectExpiryAfter(seconds(120));
}

TEST_F(ExpiryTest, AnOutageBeforeItsLastUseDoesNotPutItOff) {
  has_gateway_ = false;
  Pass(seconds(1000));
  has_gateway_ = true;
  Pass(seconds(5));
  Do("keep_awake {}");
  ExpectExpiryAfter(seconds(220));
}

TEST_F(ExpiryTest, CallersGetAMinuteToComeBack) {
  Pass(seconds(215));
  has_gateway_ = false;
  Pass(seconds(30));
  has_gateway_ = true;
  ExpectExpiryAfter(seconds(60));
}

TEST_F(ExpiryTest, TimeInWhichItDidNotLoadDoesNotCount) {
  Publish("format: 3");
  StartResolver();
  Pass(seconds(1000));
  Publish(R"(format: 1 files { path: "pack.yaml" text: "tags: [A]" })");
  Pass(seconds(190));
  EXPECT_TRUE(data_.LoadWorld("w").header.has_value());
  Pass(seconds(20));
  EXPECT_FALSE(data_.LoadWorld("w").header.has_value());
}

TEST_F(ExpiryTest, TheRecordOfOutagesIsBoundedAndKeepsTheirSum) {
  for (int outage = 0; outage < 100; ++outage) {
    frozen_ = true;
    Pass(seconds(9));
    frozen_ = false;
    Pass(seconds(1));
  }
  const store::Availability& availability = data_.availability(0);
  EXPECT_EQ(availability.outages.size(), 64);
  EXPECT_EQ(ExpiryAfterOutages(seconds(5000), seconds(5000), availability, data_.Now()),
            seconds(6000));
}

}  // namespace
}  // namespace arbiter::resolver
