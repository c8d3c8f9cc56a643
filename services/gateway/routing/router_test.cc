#include "services/gateway/routing/router.h"

#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/gateway_rig.h"
#include "services/testing/jobs.h"

namespace arbiter::gateway {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using testing::ElementsAre;
using testing::HasSubstr;

class RouterTest : public testing::Test {
 protected:
  void Submit(const std::string& id, const std::string& world = "w",
              Micros deadline = Micros::max(), const std::string& player = "") {
    internal::Operation operation;
    operation.set_get_move(id);
    operation.set_player(player);
    router_.Submit(
        world, operation,
        [this, id](const absl::StatusOr<internal::OperationResult>& result) {
          answers_.push_back(result.ok() ? id : result.status().ToString());
        },
        deadline);
  }

  // The names of the operations in the last job sent.
  std::string LastJob() {
    rig_.executor.Run();
    std::string ids;
    for (const internal::Operation& operation : test::OperationsOf(rig_.sent.back().job))
      ids += operation.get_move();
    return ids;
  }

  void AnswerLast(const std::string& redirect = "") {
    internal::JobResult result;
    result.set_id(rig_.sent.back().job.id());
    result.set_redirect(redirect);
    for (size_t left = redirect.empty() ? CountFrames(rig_.sent.back().job.operations()) : 0;
         left > 0; --left)
      test::AddFramed(internal::OperationResult(), *result.mutable_results());
    rig_.listener.on_result(std::string(rig_.sent.back().address), result);
  }

  test::GatewayRig rig_;
  Router router_{rig_.env};
  std::vector<std::string> answers_;
};

TEST_F(RouterTest, WaitsForAnUpgradeButNotForACommandWhileTheResolverIsWorking) {
  const auto work_for = [&](int seconds) {
    internal::JobResult report;
    report.set_id(rig_.sent.back().job.id());
    report.set_working(true);
    for (; seconds > 0; --seconds) {
      rig_.executor.Run(std::chrono::seconds(1));
      rig_.listener.on_result(rig_.sent.back().address, report);
    }
  };
  Submit("a");
  internal::Operation upgrade;
  upgrade.mutable_upgrade_world();
  router_.Submit("w", upgrade, [&](const auto& result) {
    answers_.push_back(result.ok() ? "upgraded" : "failed");
  });
  EXPECT_EQ(LastJob(), "a");
  EXPECT_FALSE(rig_.sent.back().job.may_take_long());
  AnswerLast();
  EXPECT_TRUE(rig_.sent.back().job.may_take_long());
  work_for(60);
  AnswerLast();
  EXPECT_THAT(answers_, testing::ElementsAre("a", "upgraded"));

  Submit("b");
  EXPECT_EQ(LastJob(), "b");
  work_for(10);
  EXPECT_THAT(answers_.back(), testing::HasSubstr("UNAVAILABLE"));
  EXPECT_EQ(rig_.sent.size(), 3);
}

TEST_F(RouterTest, CoalescesWhatIsWaitingAndNeverWaitsToFill) {
  Submit("a");
  EXPECT_EQ(LastJob(), "a");
  Submit("b");
  Submit("c");
  EXPECT_EQ(LastJob(), "a");
  AnswerLast();
  EXPECT_EQ(LastJob(), "bc");
  EXPECT_EQ(rig_.executor.Now(), Micros(0));
}

TEST_F(RouterTest, SaysThatItIsServingOnlyWhileItsJobsGetThrough) {
  rig_.executor.Run(std::chrono::seconds(1));
  EXPECT_GT(rig_.serving_until, rig_.Now());
  Submit("a");
  rig_.executor.Run(std::chrono::seconds(10));
  EXPECT_THAT(answers_, ElementsAre(HasSubstr("does not answer")));
  EXPECT_LT(rig_.serving_until, std::chrono::seconds(5));
  rig_.executor.Run(std::chrono::seconds(10));
  EXPECT_GT(rig_.serving_until, rig_.Now());
}

TEST_F(RouterTest, ARedirectKeepsTheOrderAndIsRemembered) {
  Submit("a");
  rig_.executor.Run();
  Submit("b");
  AnswerLast("holder");
  EXPECT_EQ(LastJob(), "a");
  AnswerLast();
  EXPECT_EQ(LastJob(), "b");
  EXPECT_EQ(rig_.sent.back().address, "holder");
  AnswerLast();
  EXPECT_THAT(answers_, ElementsAre("a", "b"));
}

TEST_F(RouterTest, ABrokenOrSilentResolverIsPassedOver) {
  Submit("a");
  rig_.executor.Run();
  rig_.listener.on_broken(rig_.sent[0].address, absl::UnavailableError("reset"));
  rig_.executor.Run(milliseconds(100));
  ASSERT_EQ(rig_.sent.size(), 2);
  EXPECT_NE(rig_.sent[1].address, rig_.sent[0].address);
  rig_.executor.Run(seconds(4));
  ASSERT_EQ(rig_.sent.size(), 3);
  EXPECT_NE(rig_.sent[2].address, rig_.sent[1].address);
  AnswerLast();
  AnswerLast();  // The silent one answers too, in the end.
  EXPECT_THAT(answers_, ElementsAre("a"));
}

TEST_F(RouterTest, ASilentHolderIsNotGuessedAgain) {
  for (const char* world : {"w", "x", "y"}) {
    Submit("a", world);
    rig_.executor.Run();
    AnswerLast("r1");
    rig_.executor.Run();
  }
  rig_.sent.clear();
  rig_.executor.Run(seconds(3));
  EXPECT_THAT(rig_.sent,
              testing::AllOf(testing::SizeIs(3), testing::Each(testing::Field(
                                                     &test::GatewayRig::Sent::address, "r2"))));
}

TEST_F(RouterTest, DisconnectsOnceFromAResolverThatAnswersNothingButNotFromOneThatIsSlow) {
  rig_.env.options.resolvers = {"service"};
  Submit("stuck", "w");
  rig_.executor.Run(seconds(1));
  Submit("quick", "x");
  rig_.executor.Run();
  AnswerLast();
  rig_.executor.Run(std::chrono::milliseconds(1500));
  EXPECT_THAT(rig_.disconnected, testing::IsEmpty());
  AnswerLast();

  Submit("a", "y");
  Submit("b", "z");
  rig_.executor.Run(seconds(3));
  EXPECT_THAT(rig_.disconnected, ElementsAre("service"));
}

TEST_F(RouterTest, ASlowResolverIsPreferredToADeadOne) {
  rig_.listener.on_broken("r1", absl::UnavailableError("refused"));
  Submit("a");
  rig_.executor.Run(milliseconds(2500));
  ASSERT_THAT(rig_.disconnected, ElementsAre("r2"));
  for (const char* address : {"r2", "r1"})
    rig_.listener.on_broken(address, absl::UnavailableError("reset"));
  for (const char* world : {"x", "y"}) {
    Submit("b", world);
    rig_.executor.Run();
    EXPECT_EQ(rig_.sent.back().address, "r2");
  }
  rig_.executor.Run(milliseconds(100));
  EXPECT_EQ(LastJob(), "a");
  EXPECT_EQ(rig_.sent.back().address, "r2");
}

TEST_F(RouterTest, PlayersTakeNeitherTheServersRoomNorMoreThanHalfOfAJob) {
  rig_.env.options.max_queued = 8000;
  for (int i = 0; i < 8000; ++i) Submit("p", "w", Micros::max(), "ann");
  EXPECT_EQ(rig_.metrics.queued.Value(), 1001);
  answers_.clear();
  for (int i = 0; i < 4000; ++i) Submit("s");
  EXPECT_THAT(answers_, testing::IsEmpty());
  EXPECT_EQ(LastJob(), std::string(500, 's') + std::string(500, 'p'));
}

TEST_F(RouterTest, GivesUpAtItsTimeout) {
  Submit("a");
  rig_.executor.Run();
  Submit("b");
  rig_.executor.Run(rig_.env.options.timeout + seconds(1));
  EXPECT_THAT(answers_, testing::UnorderedElementsAre(HasSubstr("does not answer"),
                                                      HasSubstr("was not sent")));
  EXPECT_EQ(rig_.metrics.queued.Value(), 0);
}

TEST_F(RouterTest, WhatIsPastItsDeadlineIsNeverSent) {
  Submit("a");
  rig_.executor.Run();
  Submit("b", "w", seconds(1));
  Submit("c", "w", seconds(2));
  rig_.executor.Run(seconds(1));
  AnswerLast();
  EXPECT_EQ(LastJob(), "c");
  EXPECT_THAT(answers_, testing::UnorderedElementsAre("a", HasSubstr("DEADLINE_EXCEEDED")));
}

TEST_F(RouterTest, HotWorldsLeaveRoomForTheOthers) {
  rig_.env.options.max_queued = 100;
  for (int i = 0; i < 1000; ++i) {
    for (const char* world : {"hot", "hotter", "hottest"}) Submit("flood", world);
  }
  EXPECT_EQ(rig_.metrics.queued.Value(), 75);
  EXPECT_THAT(answers_,
              testing::Each(testing::AllOf(HasSubstr("its share"), HasSubstr("retry_after_ms"))));
  Submit("a", "quiet");
  EXPECT_EQ(LastJob(), "a");
}

TEST_F(RouterTest, ALargeOperationTakesMoreOfTheQueueAndGivesItBack) {
  rig_.env.options.max_queued = 100;
  Submit(std::string(100 * size_t{1024}, 'x'));
  Submit("a", "other");
  EXPECT_THAT(answers_, ElementsAre(HasSubstr("queue is full")));
  rig_.executor.Run();
  AnswerLast();
  Submit("b", "other");
  EXPECT_EQ(LastJob(), "b");
}

TEST_F(RouterTest, RefusesAtOnceWhenFullOrWithoutTheStore) {
  rig_.env.options.max_queued = 1;
  rig_.store_status = absl::UnavailableError("down");
  Submit("a");
  rig_.store_status = absl::OkStatus();
  Submit("b");
  Submit("c", "other");
  EXPECT_THAT(answers_,
              ElementsAre(HasSubstr("UNAVAILABLE: down"), HasSubstr("RESOURCE_EXHAUSTED")));
}

}  // namespace
}  // namespace arbiter::gateway
