#include <array>
#include <chrono>
#include <filesystem>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "common/testing/protos.h"
#include "embed/testing/rig.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::test {
namespace {

using std::chrono::seconds;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view kRules = R"(
attribute_sets:
  Life: {Health: 100, Secret: {base: 7, visible_to: owner}}
effects:
  Burn: {duration: 10s, period: 1s, modifiers: [{attribute: Health, value: -1}]}
abilities:
  Channel: {steps: [wait: 5s, apply: Burn]}
archetypes:
  Mage: {attribute_sets: [Life], abilities: [Channel]}
)";

class SessionTest : public testing::Test {
 protected:
  SessionTest() {
    EXPECT_EQ(rig_.Publish(BundleOf("game", kRules)), ARBITER_OK) << rig_.error();
    rig_.Call("create_world { world: 'w' pack: 'game' }");
    rig_.Run("w", "spawn { entity: 'red' archetype: 'Mage' player: 'ann' position {} }");
    rig_.Run("w", "spawn { entity: 'blue' archetype: 'Mage' player: 'bob' position { x: 500 } }");
  }

  ArbiterStatus Open(const ArbiterCaller& caller, int32_t encoding = ARBITER_BINARY) {
    return arbiter_open(rig_.get(), &caller, encoding, &session_);
  }
  ArbiterStatus SendBytes(std::string_view bytes) const {
    return arbiter_send(rig_.get(), session_, bytes.data(), bytes.size());
  }
  ArbiterStatus ReceiveOne() { return arbiter_receive(rig_.get(), session_, &message_, &size_); }

  LibraryRig rig_;
  ArbiterSession session_ = 0;
  const void* message_ = nullptr;
  size_t size_ = 0;
};

TEST_F(SessionTest, APlayerActsOnlyThroughItsOwnAndSeesOnlyWhatItMay) {
  const ArbiterSession ann = rig_.Open("player", "ann");
  rig_.Send(ann, "id: 1 watch { worlds: 'w' }");
  rig_.Tick();
  const v1::Snapshot snapshot = rig_.Receive(ann).at(0).watch().snapshot();
  EXPECT_THAT(Text(snapshot.entities(0)), AllOf(HasSubstr("blue"), Not(HasSubstr("Secret"))));
  EXPECT_THAT(Text(snapshot.entities(1)), HasSubstr("Secret"));

  rig_.Send(ann, "id: 2 execute { world: 'w' command { despawn { entity: 'blue' } } }");
  rig_.Send(
      ann,
      "id: 3 execute { world: 'w' command { activate { entity: 'blue' ability: 'Channel' } } }");
  rig_.Send(ann, "id: 4 delete_world { world: 'w' }");
  rig_.Tick();
  EXPECT_THAT(rig_.Receive(ann), testing::UnorderedElementsAre(Has("id: 2 error { code: 7 }"),
                                                               Has("id: 3 error { code: 7 }"),
                                                               Has("id: 4 error { code: 7 }")));
}

TEST_F(SessionTest, ACallersWorldsAndInterestHoldWhateverTokenItSends) {
  const std::array worlds = {"w"};
  ASSERT_EQ(Open({"player", "ann", worlds.data(), 1, R"({"around": "red", "radius": 50})"}),
            ARBITER_OK);
  rig_.Send(session_, "id: 1 authenticate { token: 'admin' }");
  rig_.Send(session_, "id: 2 watch { worlds: 'other' }");
  rig_.Send(session_, "id: 3 watch { worlds: 'w' }");
  rig_.Tick();
  const auto replies = rig_.Receive(session_);
  ASSERT_THAT(
      replies,
      ElementsAre(Has("authenticate { subject: 'ann' role: 'player' limited: true worlds: 'w' }"),
                  Has("error { code: 7 }"), Has("id: 3")));
  EXPECT_THAT(replies[2].watch().snapshot().entities(), ElementsAre(Has("id: 'red'")));
}

TEST_F(SessionTest, TimersRunOnTheTicksTimeAndReachAWatcher) {
  const ArbiterSession server = rig_.Open("server", "game");
  rig_.Send(server, "id: 1 watch { worlds: 'w' }");
  rig_.Run("w", "activate { entity: 'red' ability: 'Channel' }");
  rig_.Receive(server);
  rig_.Tick(seconds(5) - Micros(1));
  EXPECT_THAT(rig_.Receive(server), IsEmpty());
  rig_.Tick(Micros(1));
  EXPECT_THAT(Text(rig_.Receive(server).at(0)), HasSubstr("ENDING_COMPLETED"));
}

TEST_F(SessionTest, TimeGoesOnWhenTheGamesClockGoesBackAndIsNotCountedTwiceWhenItIsPutRight) {
  const auto time = [&] {
    return Micros(rig_.Call("get_world { world: 'w' }").get_world().world().time_us());
  };
  rig_.Tick(-std::chrono::hours(24));
  EXPECT_EQ(time(), seconds(0));
  rig_.Tick(seconds(3));
  EXPECT_EQ(time(), seconds(3));
  rig_.Tick(std::chrono::hours(24));
  EXPECT_LT(time(), std::chrono::minutes(2));
}

TEST_F(SessionTest, ABudgetLeavesWorkForLaterTicks) {
  const ArbiterSession server = rig_.Open("server", "game");
  for (int i = 0; i < 100; ++i)
    rig_.Send(server, absl::StrCat("id: 1 execute { world: 'w' command { spawn { entity: 'e", i,
                                   "' archetype: 'Mage' } } }"));
  rig_.Tick(Micros(0), /*budget=*/Micros(1));
  EXPECT_THAT(rig_.Receive(server), IsEmpty());
  for (int i = 0; i < 100; ++i) rig_.Tick(Micros(0), /*budget=*/Micros(1));
  EXPECT_THAT(rig_.Receive(server),
              AllOf(testing::SizeIs(100), Each(Has("execute { outcome { accepted: true } }"))));
}

TEST_F(SessionTest, AWorldDoesNotExpireWhileTheGameIsNotTicking) {
  rig_.Call("create_world { world: 'brief' pack: 'game' expire_after { seconds: 10 } }");
  const auto exists = [&] {
    return !rig_.Call("list_worlds { prefix: 'brief' }").list_worlds().worlds().empty();
  };
  for (int i = 0; i < 3; ++i) rig_.Tick(seconds(1));
  rig_.Tick(std::chrono::hours(1));
  EXPECT_TRUE(exists());
  for (int i = 0; i < 30; ++i) rig_.Tick(seconds(1));
  EXPECT_FALSE(exists());
}

TEST_F(SessionTest, TheBusiestWorldsAreListedUntilTheyFallQuiet) {
  rig_.Call("create_world { world: 'quiet' pack: 'game' }");
  rig_.Call("create_world { world: 'x' pack: 'game' }");
  for (int i = 0; i < 10; ++i) rig_.Run("x", absl::StrCat("spawn { entity: 'e", i, "' }"));
  rig_.Tick(seconds(5));
  EXPECT_THAT(rig_.Call("list_busy_worlds {}").list_busy_worlds().worlds(),
              ElementsAre(Has("id: 'x' commands_per_second: 2 entity_count: 10"),
                          Has("id: 'w' commands_per_second: 0.4")));
  rig_.Tick(seconds(10));
  EXPECT_THAT(rig_.Call("list_busy_worlds {}").list_busy_worlds().worlds(), IsEmpty());
}

TEST_F(SessionTest, JsonGoesInAndComesOutAndAFaultyMessageIsAnswered) {
  ASSERT_EQ(Open({"server", "game"}, ARBITER_JSON), ARBITER_OK);
  SendBytes(R"({"id": 1, "evaluat": {}})");
  SendBytes(R"({"id": 2, "evaluate": {"world": "w", "formulas": ["red.Health"]}})");
  EXPECT_EQ(ReceiveOne(), ARBITER_EMPTY);
  rig_.Tick();
  ASSERT_EQ(ReceiveOne(), ARBITER_OK);
  EXPECT_THAT(static_cast<const char*>(message_),
              AllOf(HasSubstr(R"("id":1,"error")"), HasSubstr("evaluat")));
  ASSERT_EQ(ReceiveOne(), ARBITER_OK);
  EXPECT_STREQ(static_cast<const char*>(message_),
               R"({"id":2,"evaluate":{"values":[{"number":100}]}})");
}

TEST_F(SessionTest, WhatAPlayerCanMakeItHoldIsBounded) {
  session_ = rig_.Open("player", "ann");
  int queued = 0;
  while (SendBytes("") == ARBITER_OK) ++queued;
  EXPECT_EQ(queued, 16'384);
  EXPECT_THAT(rig_.error(), HasSubstr("too much waiting"));
  rig_.Tick();
  EXPECT_THAT(rig_.Receive(session_), Not(IsEmpty()));
  EXPECT_EQ(ReceiveOne(), ARBITER_ENDED);

  session_ = rig_.Open("player", "bob");
  SendBytes(std::string((64 << 10) + 1, ' '));
  EXPECT_THAT(Text(rig_.Receive(session_).at(0)), HasSubstr("past the limit of 65536 bytes"));
  EXPECT_EQ(SendBytes(""), ARBITER_ENDED);
}

TEST_F(SessionTest, ABanEndsASessionAndWhatAClosedOneSentStillRuns) {
  session_ = rig_.Open("player", "ann");
  rig_.Call("ban_subject { subject: 'ann' }");
  EXPECT_THAT(rig_.Receive(session_), ElementsAre(Has("error { code: 7 }")));

  const ArbiterSession server = rig_.Open("server", "game");
  rig_.Send(
      server,
      "id: 1 execute { world: 'w' command { set { entity: 'red' attribute: 'Health' base: 5 } } }");
  EXPECT_EQ(arbiter_close(rig_.get(), server), ARBITER_OK);
  EXPECT_EQ(arbiter_close(rig_.get(), server), ARBITER_NOT_FOUND);
  EXPECT_EQ(rig_.Number("w", "red.Health"), 5);
}

TEST_F(SessionTest, FaultyArgumentsAreNamed) {
  const auto fault = [&](ArbiterStatus status) {
    return status == ARBITER_INVALID_ARGUMENT ? rig_.error() : "no fault";
  };
  EXPECT_THAT(fault(Open({"gateway", "g"})), HasSubstr("caller.role"));
  EXPECT_THAT(fault(Open({"server"})), HasSubstr("caller.subject"));
  EXPECT_THAT(fault(Open({"server", "\xff"})), HasSubstr("caller.subject"));
  EXPECT_THAT(fault(Open({"player", "ann"})), HasSubstr("caller.worlds: a player needs one"));
  EXPECT_THAT(fault(Open({"server", "s", nullptr, 1})), HasSubstr("caller.worlds: is null"));
  EXPECT_THAT(fault(Open({"server", "s", nullptr, 0, "near"})), HasSubstr("caller.interest"));
  EXPECT_THAT(fault(Open({"server", "s"}, 2)), HasSubstr("encoding"));
  EXPECT_THAT(fault(arbiter_tick(rig_.get(), 1'893'456'000, 0)), HasSubstr("microseconds"));
  EXPECT_THAT(fault(arbiter_publish(rig_.get(), nullptr, 1)), HasSubstr("bundle: is null"));
  EXPECT_THAT(fault(rig_.Publish(kRules)), HasSubstr("is not a file from `arbiter bundle`"));
  EXPECT_THAT(fault(rig_.Publish(BundleOf("bad", "efects: {}"))), HasSubstr("pack.yaml:1:1"));
  EXPECT_THAT(fault(rig_.Publish(rig_.Save())), HasSubstr("is not a file from"));
  EXPECT_EQ(arbiter_create(0), nullptr);
  EXPECT_EQ(arbiter_tick(nullptr, 0, 0), ARBITER_INVALID_ARGUMENT);
  EXPECT_EQ(rig_.Number("w", "red.Health"), 100);
}

TEST_F(SessionTest, ItHasStartedNoThreadAndOpenedNoSocket) {
  namespace fs = std::filesystem;
  ASSERT_EQ(rig_.Load(rig_.Save()), ARBITER_OK);
  rig_.Tick(std::chrono::minutes(1));
  EXPECT_EQ(std::distance(fs::directory_iterator("/proc/self/task"), {}), 1);
  for (const fs::directory_entry& open : fs::directory_iterator("/proc/self/fd")) {
    if (std::stoi(open.path().filename()) > 2)
      EXPECT_THAT(fs::read_symlink(open).string(), Not(HasSubstr("socket:")));
  }
}

}  // namespace
}  // namespace arbiter::test
