// The duel, at three latencies. A player writes down each value and cue that it is shown, so
// comparing whole histories shows that nothing came twice and nothing jumped back.

#include <chrono>
#include <memory>

#include "clients/cpp/commands.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/clients/stage.h"

namespace arbiter::test {
namespace {

using client::Activate;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAre;
using Hold = Proxy::Hold;
using enum client::Result::Kind;

v1::Command Bolt() { return Activate("red", "Bolt", {.targets = {"blue"}}); }

class PredictionTest : public SharedUpTest, public testing::WithParamInterface<int> {
 protected:
  PredictionTest() {
    stage.SpawnMages();
    ann = stage.Join("ann");
    ann->AwaitForecast("red");
    ann->proxy.SetRoundTrip(std::chrono::milliseconds(GetParam()));
  }

  void AwaitMana(double mana) const {
    ann->Await([&] {
      return ann->world->confirmed().at("red").attributes().at("Mana").current() == mana;
    });
  }

  // The world changes, and ann acts before she can know of it.
  const Player::Request& StartUnaware(std::string_view change, const v1::Command& command) const {
    ann->proxy.SetHold(Hold::kDownstream);
    stage.Do(change);
    const Player::Request& request = ann->Start(command);
    ann->connection.Poll();
    ann->proxy.SetHold(Hold::kNothing);
    return request;
  }

  // Ann knows that it will be refused, and is shown nothing.
  void ExpectUnpredicted(const v1::Command& command, v1::Reason reason) {
    stage.CatchUp(*ann);
    ann->values.clear();
    ann->cues.clear();
    EXPECT_THAT(ann->Run(command), RefusedFor(reason));
    stage.CatchUp(*ann);
    EXPECT_THAT(ann->values, IsEmpty());
    EXPECT_THAT(ann->cues, IsEmpty());
  }

  void ExpectNoOverlays() {
    stage.CatchUp(*ann);
    EXPECT_EQ(Text(*ann->world->Find("red")), Text(ann->world->confirmed().at("red")));
  }

  void ExpectOneBolt() {
    ExpectNoOverlays();
    EXPECT_THAT(ann->values["red.Mana"], ElementsAre(70));
    EXPECT_THAT(ann->values["red.State.Casting"], ElementsAre(1, 0));
    EXPECT_THAT(ann->values["blue.Health"], ElementsAre(80));
    EXPECT_THAT(ann->cues, ElementsAre("red Bolt.Cast", "blue Damage"));
  }

  Stage stage{gateway(), "duel"};
  std::unique_ptr<Player> ann;
};

INSTANTIATE_TEST_SUITE_P(RoundTripMs, PredictionTest, testing::Values(0, 100, 200),
                         testing::PrintToStringParamName());

TEST_P(PredictionTest, AnAcceptedBoltShowsAtOnceAndOnceToEachPlayer) {
  const std::unique_ptr<Player> bob = stage.Join("bob");
  bob->proxy.SetRoundTrip(std::chrono::milliseconds(GetParam()));
  const Player::Request& bolt = ann->Start(Bolt());
  EXPECT_EQ(ann->Shown("red", "Mana"), 70);
  EXPECT_EQ(ann->Shown("blue", "Health"), 100);
  EXPECT_THAT(ann->cues, IsEmpty()) << "listeners wait for Poll";

  AwaitMana(70);
  EXPECT_FALSE(bolt.result.has_value());
  stage.Do("advance { by { seconds: 1 } }");
  EXPECT_THAT(ann->Await(bolt), EndedAs(kCompleted));
  EXPECT_EQ(bolt.confirmed.at("blue").attributes().at("Health").current(), 80);
  ExpectOneBolt();
  EXPECT_THAT(ann->news, Contains("red +cooldown(Bolt)").Times(1));

  stage.CatchUp(*bob);
  EXPECT_THAT(bob->cues, ElementsAre("red Bolt.Cast", "blue Damage"));
  EXPECT_THAT(bob->values["blue.Health"], ElementsAre(80));
  ExpectUnpredicted(Bolt(), v1::REASON_COOLDOWN);
}

TEST_P(PredictionTest, AServersRefusalUndoesAllButOneShotCues) {
  EXPECT_THAT(ann->Await(StartUnaware("revoke { entity: 'red' ability: 'Bolt' }", Bolt())),
              RefusedFor(v1::REASON_NOT_GRANTED));
  ExpectNoOverlays();
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(70, 100));
  EXPECT_THAT(ann->values["red.State.Casting"], ElementsAre(1, 0));
  EXPECT_THAT(ann->cues, ElementsAre("red Bolt.Cast"));
  EXPECT_THAT(ann->news, IsSupersetOf({"red +cooldown(Bolt)", "red -cooldown(Bolt)"}));

  ann->Await([&] { return ann->world->forecast("red")->abilities_size() == 4; });
  ExpectUnpredicted(Bolt(), v1::REASON_NOT_GRANTED);
}

TEST_P(PredictionTest, Cost) {
  const Player::Request& bolt =
      StartUnaware("set { entity: 'red' attribute: 'Mana' base: 20 }", Bolt());
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(70));
  EXPECT_THAT(ann->Await(bolt), RefusedFor(v1::REASON_COST));
  ExpectNoOverlays();
  EXPECT_EQ(ann->Shown("red", "Mana"), 20);
  ExpectUnpredicted(Bolt(), v1::REASON_COST);
}

TEST_P(PredictionTest, Cooldown) {
  const v1::Command sprint = Activate("red", "Sprint");
  EXPECT_THAT(ann->Await(StartUnaware("apply { effect: 'SprintCooldown' target: 'red' }", sprint)),
              RefusedFor(v1::REASON_COOLDOWN));
  EXPECT_THAT(ann->values["red.Speed"], ElementsAre(900, 600));
  EXPECT_THAT(ann->cues, ElementsAre("red +Sprint", "red -Sprint"));
  ExpectUnpredicted(sprint, v1::REASON_COOLDOWN);
}

TEST_P(PredictionTest, InvalidTarget) {
  EXPECT_THAT(
      ann->Await(StartUnaware("move { positions { key: 'blue' value { x: 5000 } } }", Bolt())),
      RefusedFor(v1::REASON_INVALID_TARGET));
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(70, 100));
  EXPECT_THAT(ann->values["blue.Health"], IsEmpty());
  ExpectUnpredicted(Activate("red", "Bolt"), v1::REASON_INVALID_TARGET);
}

TEST_P(PredictionTest, ActivationWhileDead) {
  EXPECT_THAT(ann->Await(StartUnaware("set { entity: 'red' attribute: 'Health' base: 0 }", Bolt())),
              RefusedFor(v1::REASON_BLOCKED));
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(70, 100));
  ExpectUnpredicted(Bolt(), v1::REASON_BLOCKED);
}

TEST_P(PredictionTest, AReconnectMidActivationAfterTheReplyWasLost) {
  ann->proxy.SetHold(Hold::kDownstream);
  const Player::Request& bolt = ann->Start(Bolt());
  ASSERT_TRUE(Eventually([&] { return stage.Number("red.Mana") == 70; }));
  ann->proxy.Cut();
  stage.Do("advance { by { seconds: 5 } }");  // Past the cooldown, so a second cast would work.
  ann->proxy.Mend();

  EXPECT_THAT(ann->Await(bolt), EndedAs(kCompleted));
  EXPECT_THAT(ann->Run(client::Cancel("red", "Bolt")), EndedAs(kCompleted));
  ExpectOneBolt();
  EXPECT_EQ(ann->snapshots, 1);
}

TEST_P(PredictionTest, AReconnectMidActivationAfterTheCommandWasLost) {
  ann->proxy.SetHold(Hold::kUpstream);
  const Player::Request& bolt = ann->Start(Bolt());
  ann->proxy.Cut();
  ann->proxy.Mend();
  AwaitMana(70);
  stage.Do("advance { by { seconds: 1 } }");
  EXPECT_THAT(ann->Await(bolt), EndedAs(kCompleted));
  ExpectOneBolt();
}

TEST_P(PredictionTest, AChargedShotOpensASecondWindow) {
  const Player::Request& press = ann->Start(client::Press("red", "Input.Charge"));
  ann->Await([&] { return !ann->world->confirmed().at("red").runs().empty(); });
  EXPECT_EQ(ann->Shown("red", "Mana"), 100);
  stage.Do("advance { by { seconds: 2 } }");

  ann->Start(client::Release("red", "Input.Charge"));
  EXPECT_EQ(ann->Shown("red", "Mana"), 75);
  ann->Start(client::Release("red", "Input.Charge"));  // The run is no longer at that wait.
  ann->Start(client::SendTargets("red", {.targets = {"blue"}}));
  EXPECT_THAT(ann->Await(press), EndedAs(kCompleted));
  ExpectNoOverlays();
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(75));
  EXPECT_THAT(ann->values["red.State.Charging"], ElementsAre(1, 0));
  EXPECT_THAT(ann->values["blue.Health"], ElementsAre(50));
  EXPECT_THAT(ann->cues, UnorderedElementsAre("red +Charge.Glow", "red Charge.Release",
                                              "blue Damage", "red -Charge.Glow"));
}

TEST_P(PredictionTest, ATapBuildsOnARunThatIsOnlyPredicted) {
  const Player::Request& press = ann->Start(client::Press("red", "Input.Charge"));
  ann->Start(client::Release("red", "Input.Charge"));
  EXPECT_EQ(ann->Shown("red", "Mana"), 75);
  AwaitMana(75);
  ann->Start(client::Release("red", "Input.Charge"));
  ann->Start(client::Cancel("red", "ChargedShot"));
  EXPECT_THAT(ann->Await(press), EndedAs(kCancelled));
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(75));
  EXPECT_THAT(ann->cues, ElementsAre("red +Charge.Glow", "red Charge.Release", "red -Charge.Glow"));
}

TEST_P(PredictionTest, ADependantStandsWithItsParent) {
  ann->Start(Activate("red", "Sprint"));
  const Player::Request& slide = ann->Start(Activate("red", "Slide"));
  EXPECT_EQ(ann->Shown("red", "Mana"), 85);
  EXPECT_THAT(ann->Await(slide), EndedAs(kCompleted));
  ExpectNoOverlays();
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(90, 85));
  EXPECT_THAT(ann->values["red.Speed"], ElementsAre(900));
  EXPECT_THAT(ann->cues, ElementsAre("red +Sprint", "red Slide"));
}

TEST_P(PredictionTest, ADependantFallsWithItsParent) {
  StartUnaware("apply { effect: 'SprintCooldown' target: 'red' }", Activate("red", "Sprint"));
  EXPECT_THAT(ann->Run(Activate("red", "Slide")), RefusedFor(v1::REASON_PARENT_REJECTED));
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(90, 85, 100));
}

TEST_P(PredictionTest, AnAtomicGroupIsPredictedPartByPart) {
  const Player::Request& shot = ann->Start(client::Atomic(
      {Activate("red", "ChargedShot"), client::Release("red", "Input.Charge"),
       client::SendTargets("red", {.targets = {"blue"}}), client::Cancel("red", "ChargedShot")}));
  EXPECT_EQ(ann->Shown("red", "Mana"), 75);
  EXPECT_THAT(ann->world->Find("red")->runs(), IsEmpty());
  EXPECT_THAT(ann->Await(shot), EndedAs(kCompleted));
  ExpectNoOverlays();
  EXPECT_THAT(ann->values["red.Mana"], ElementsAre(75));
  EXPECT_THAT(ann->values["blue.Health"], ElementsAre(90));
  EXPECT_THAT(ann->cues, UnorderedElementsAre("red +Charge.Glow", "red Charge.Release",
                                              "blue Damage", "red -Charge.Glow"));
}

TEST_P(PredictionTest, ALocalAbilityNeedsNoGateway) {
  ann->proxy.Cut();
  EXPECT_THAT(ann->Run(Activate("red", "Menu")), EndedAs(kCompleted));
  EXPECT_THAT(ann->cues, ElementsAre("red Menu"));
}

TEST_P(PredictionTest, AForecastFollowsAnEffectThatChangesCasts) {
  const auto await_range = [&](double range) {
    ann->Await([&] { return ann->world->forecast("red")->abilities(0).range().value() == range; });
  };
  stage.Do("apply { effect: 'Clarity' target: 'red' }");
  await_range(1200);
  ann->Start(Bolt());
  EXPECT_EQ(ann->world->Find("red")->attributes().at("Mana").current(), 85);
  stage.Do("remove { effect: 'Clarity' target: 'red' }");
  await_range(1000);
}

TEST_P(PredictionTest, AForecastFollowsWhatItDependsOn) {
  stage.Do("set { entity: 'red' attribute: 'Haste' base: 4 }");
  ann->Await([&] {
    return ann->world->forecast("red")->abilities(0).windows(0).effects(0).duration_us() == 500'000;
  });
  ann->Start(Bolt());
  EXPECT_EQ(ann->world->Find("red")->effects().rbegin()->expires_at_us(), 500'000);
}

}  // namespace
}  // namespace arbiter::test
