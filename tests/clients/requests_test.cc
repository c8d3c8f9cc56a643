// A request's one callback, whatever happens on the way.

#include <chrono>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "clients/cpp/commands.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/clients/device_clock.h"
#include "tests/clients/stage.h"

namespace arbiter::test {
namespace {

using client::Activate;
using client::Result;
using ::testing::Contains;
using ::testing::ElementsAre;
using Hold = Proxy::Hold;
using enum Result::Kind;

v1::Command Bolt() { return Activate("red", "Bolt", {.targets = {"blue"}}); }

v1::Command Edit(const std::string& writer, const std::string& object, const std::string& text) {
  return Activate(writer, "WriteText",
                  {.parameters = {{"object", client::EntityRef{object}}, {"text", text}}});
}

std::string TextOf(const client::Entities& entities, const std::string& object) {
  return entities.at(object).properties().at("Text").text();
}

using TextTest = SharedUpTest;

TEST_F(TextTest, CallbacksFollowTheObjectsState) {
  Stage stage(gateway(), "text3d", "experience: 'Sandbox'");
  stage.Do("spawn { entity: 'ann' archetype: 'Visitor' player: 'ann' position {} }");
  stage.Do("spawn { entity: 'bob' archetype: 'Visitor' player: 'bob' position {} }");
  const std::unique_ptr<Player> ann = stage.Join("ann");
  const std::unique_ptr<Player> bob = stage.Join("bob");

  const Player::Request& create =
      ann->Start(Activate("ann", "WriteText",
                          {.parameters = {{"text", "Hello"},
                                          {"size", 80},
                                          {"outline", true},
                                          {"location", client::Point(1, 2)}}}));
  ASSERT_THAT(ann->Await(create), EndedAs(kCompleted));
  const std::string object = create.result->values.at("object").entity();
  EXPECT_EQ(TextOf(create.confirmed, object), "Hello");
  EXPECT_EQ(create.confirmed.at(object).properties().at("Size").number(), 80);
  EXPECT_EQ(create.confirmed.at(object).position().y(), 2);

  const Player::Request& first = ann->Start(Edit("ann", object, "One"));
  const Player::Request& second = ann->Start(Edit("ann", object, "Two"));
  EXPECT_THAT(ann->Await(first), EndedAs(kCompleted));
  EXPECT_THAT(ann->Await(second), EndedAs(kCompleted));
  EXPECT_NE(first.result->request_id, second.result->request_id);
  EXPECT_NE(TextOf(first.confirmed, object), "Hello");
  EXPECT_EQ(TextOf(second.confirmed, object), "Two");
  EXPECT_THAT(ann->news, Contains(object + ".Text"));

  EXPECT_THAT(bob->Run(Edit("bob", object, "Mine")), RefusedFor(v1::REASON_REQUIREMENTS));
  EXPECT_TRUE(absl::IsPermissionDenied(bob->Run(Edit("ann", object, "Mine")).error));
  stage.CatchUp(*bob);
  EXPECT_EQ(TextOf(bob->world->entities(), object), "Two");

  EXPECT_TRUE(absl::IsInvalidArgument(ann->Run(Edit("ann", object, std::string(300, 'a'))).error));
  EXPECT_TRUE(
      absl::IsInvalidArgument(ann->Run(Edit("ann", object, std::string(70'000, 'a'))).error));
  EXPECT_THAT(ann->states, ElementsAre(client::State::kOpen));
}

class RequestsTest : public SharedUpTest {
 protected:
  RequestsTest() {
    stage.SpawnMages();
    ann = stage.Join("ann");
    ann->AwaitForecast("red");
  }

  Stage stage{gateway(), "duel"};
  std::unique_ptr<Player> ann;
};

TEST_F(RequestsTest, ATimeoutRollsBackAndALateAcceptancePlaysNoCueAgain) {
  ann->proxy.SetHold(Hold::kUpstream);
  EXPECT_THAT(ann->Await(ann->Start(Bolt(), {.timeout = std::chrono::milliseconds(20)})),
              EndedAs(kTimedOut));
  ann->proxy.SetHold(Hold::kNothing);
  ann->Await([&] { return ann->Shown("red", "Mana") == 70; });
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(70, 100, 70));
  EXPECT_THAT(ann->cues, ElementsAre("red Bolt.Cast"));
}

TEST_F(RequestsTest, AbandoningEndsOnlyTheWait) {
  const Player::Request& sprint = ann->Start(Activate("red", "Sprint"));
  ann->world->Abandon(sprint.handle);
  ann->world->Abandon(sprint.handle);
  EXPECT_THAT(ann->Await(sprint), EndedAs(kAbandoned));
  EXPECT_THAT(ann->Run(Activate("red", "Slide")), EndedAs(kCompleted));
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(90, 85));
}

TEST_F(RequestsTest, AnErrorRollsBack) {
  const Result& result = ann->Run(Activate("red", "Sprint", {.parameters = {{"speed", 9}}}));
  EXPECT_THAT(result, EndedAs(kError));
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(90, 100));
}

TEST_F(RequestsTest, PastTheRetryLimitTheOutcomeIsUnknown) {
  client::Options options = WithToken(PlayerToken("ann"));
  options.retry_limit = std::chrono::milliseconds(50);
  Player hasty(gateway(), options, stage.id());
  hasty.proxy.SetHold(Hold::kUpstream);
  const Player::Request& bolt = hasty.Start(Bolt());
  hasty.proxy.Cut();
  EXPECT_THAT(hasty.Await(bolt), EndedAs(kUnknown));
}

TEST_F(RequestsTest, ACommandGoesAgainOnlyIfTheLimitCannotHavePassed) {
  for (const auto& [name, moves, resends] : kClockCases) {
    SCOPED_TRACE(name);
    const Stage own(gateway(), "duel");
    own.SpawnMages();
    client::DeviceTime time{};
    client::Options options = WithToken(PlayerToken("ann"));
    options.clock = [&] { return time; };
    Player sleeper(gateway(), options, own.id());
    sleeper.proxy.SetHold(Hold::kUpstream);
    const Player::Request& sprint = sleeper.Start(Activate("red", "Sprint"));
    sleeper.proxy.Cut();
    time = moves;
    sleeper.proxy.Mend();
    EXPECT_THAT(sleeper.Await(sprint), EndedAs(resends ? kCompleted : kUnknown));
    EXPECT_THAT(sleeper.Run(client::Release("red", "Input.Charge")), EndedAs(kCompleted));
    EXPECT_EQ(own.Number("red.Mana"), resends ? 90 : 100);
  }
}

TEST_F(RequestsTest, AChangeOfInterestWhileARequestIsOutShowsItOnce) {
  const Player::Request& sprint = ann->Start(Activate("red", "Sprint"));
  ann->world->SetInterest(Parse<v1::Interest>("entities: 'mark'"));
  EXPECT_THAT(ann->Await(sprint), EndedAs(kCompleted));
  stage.CatchUp(*ann);
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(90));
  EXPECT_THAT(ann->cues, ElementsAre("red +Sprint"));
  EXPECT_THAT(ann->news, Contains("-blue"));
}

TEST_F(RequestsTest, DeletingTheWorldSettlesEverything) {
  const Player::Request& running = ann->Start(client::Press("red", "Input.Charge"));
  ann->Await([&] { return !ann->world->confirmed().at("red").runs().empty(); });
  ann->proxy.SetHold(Hold::kUpstream);
  const Player::Request& unheard = ann->Start(Activate("red", "Sprint"));
  ASSERT_TRUE(
      stage.admin().Call(&Stub::DeleteWorld, absl::StrCat("world: '", stage.id(), "'")).ok());
  EXPECT_THAT(ann->Await(running), EndedAs(kCancelled));
  EXPECT_TRUE(absl::IsNotFound(ann->Await(unheard).error));
  EXPECT_TRUE(absl::IsNotFound(ann->Run(Bolt()).error));
  EXPECT_EQ(ann->news.back(), "ended");
  EXPECT_TRUE(ann->world->entities().empty());
}

TEST_F(RequestsTest, LeavingAndClosingSettleEverything) {
  const std::unique_ptr<Player> bob = stage.Join("bob");
  const Player::Request& left = ann->Start(Bolt());
  const Player::Request& closed = bob->Start(Activate("blue", "Sprint"));
  ann->world->Leave();
  bob->connection.Close();
  EXPECT_THAT(ann->Await(left), EndedAs(kAbandoned));
  EXPECT_TRUE(absl::IsCancelled(bob->Await(closed).error));
}

TEST_F(RequestsTest, ACallbackMayCallAnything) {
  bool done = false;
  ann->world->Execute(Activate("red", "Sprint"), [&](const Result&) {
    EXPECT_THAT(ann->Run(Activate("red", "Slide")), EndedAs(kCompleted));  // It polls.
    ann->world->Execute(Activate("red", "Menu"), [](const Result&) { ADD_FAILURE(); });
    ann->world = nullptr;
    done = true;
  });
  ASSERT_TRUE(ann->connection.PollUntil([&] { return done; }));
  ann->connection.Poll();
}

TEST_F(RequestsTest, AListenerMayDestroyTheConnectionWithRequestsPending) {
  client::Options options = WithToken(PlayerToken("ann"));
  options.address = gateway();
  auto connection = std::make_unique<client::Connection>(options);
  std::unique_ptr<client::World> world;
  const auto destroy = [&](const v1::Entity&) {
    world->Execute(Bolt(), [](const Result&) { ADD_FAILURE(); });
    connection = nullptr;
    world->Execute(Bolt(), [](const Result&) { ADD_FAILURE(); });
    world = nullptr;
  };
  world = connection->Join(stage.id(), {.listeners = {.on_appeared = destroy}});
  EXPECT_TRUE(connection->PollUntil([&] { return connection == nullptr; }));
}

TEST(RateTest, ABurstPastThePlayersRateGetsThrough) {
  const Service up = UpWithRate(50);
  const Stage stage(up.address(), "duel");
  stage.SpawnMages();
  const std::unique_ptr<Player> ann = stage.Join("ann");
  for (int i = 0; i < 130; ++i) ann->Start(client::Cancel("red", "Bolt"));
  for (const Player::Request& request : ann->requests)
    EXPECT_THAT(ann->Await(request), EndedAs(kCompleted));
  EXPECT_THAT(ann->states, ElementsAre(client::State::kOpen));
}

TEST(ResyncTest, ANewGatewaysSnapshotSettlesWhatWasPending) {
  const RedisServer redis;
  const Service resolver = Service::Resolver(redis);
  const Service steady = Service::Gateway(redis, resolver.address());
  Service doomed = Service::Gateway(redis, resolver.address());
  Stage stage(steady.address(), "duel");
  stage.SpawnMages();
  Player ann(doomed.address(), WithToken(PlayerToken("ann")), stage.id());
  ann.AwaitForecast("red");

  // One's ID is known, one ran unseen, and one never arrived.
  const Player::Request& bolt = ann.Start(Bolt());
  ann.Await([&] { return !ann.world->confirmed().at("red").runs().empty(); });
  ann.proxy.SetHold(Hold::kDownstream);
  const Player::Request& sprint = ann.Start(Activate("red", "Sprint"));
  ASSERT_TRUE(Eventually([&] { return stage.Number("red.Mana") == 60; }));
  ann.proxy.Cut();
  const Player::Request& slide = ann.Start(Activate("red", "Slide"));
  doomed.process().Stop(SIGKILL);
  stage.Do("advance { by { seconds: 1 } }");
  const Service restarted = Service::Gateway(redis, resolver.address());
  ann.proxy.SetServer(restarted.address());
  ann.proxy.Mend();

  for (const Player::Request* request : {&bolt, &sprint, &slide})
    EXPECT_THAT(ann.Await(*request), EndedAs(kCompleted));
  EXPECT_EQ(bolt.confirmed.at("blue").attributes().at("Health").current(), 80);
  EXPECT_EQ(slide.confirmed.at("red").attributes().at("Mana").current(), 55);
  stage.CatchUp(ann);
  EXPECT_EQ(ann.snapshots, 2);
  EXPECT_THAT(ann.values["red.Mana"], ElementsAre(70, 60, 55));
  EXPECT_THAT(ann.values["red.Speed"], ElementsAre(900));
  EXPECT_THAT(ann.values["blue.Health"], ElementsAre(80));
  EXPECT_THAT(ann.cues, ElementsAre("red Bolt.Cast", "red +Sprint", "red Slide"));
}

}  // namespace
}  // namespace arbiter::test
