// What scenarios cannot see: events, completions and atomic groups. The rules
// themselves are tested in tests/scenarios.

#include "engine/rules/world/world.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/testing/protos.h"
#include "engine/commands/query.h"
#include "engine/storage/load.h"
#include "engine/testing/test_world.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

using test::Has;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view kPack = R"yaml(
tags: [Cue.Hit, Event.Hit, Event.Ping, Event.Pong, State.Casting]
attribute_sets:
  Life:
    Health: {base: 100, min: 0, max: 100}
    Mana: 50
    Hits: 0
effects:
  Hit: {modifiers: [{attribute: Health, value: -30}], cues: [Cue.Hit], on_apply: [send: Event.Hit]}
  Mark: {duration: 5s, modifiers: [{attribute: Mana, value: source.Mana}]}
  Fuse: {duration: 10s, period: 1s, tick_on_apply: false, on_execute: [send: Event.Ping], on_end: [send: Event.Ping]}
  Overflowing: {modifiers: [{attribute: Hits, value: 1}, {attribute: Mana, value: 1.7e308}, {attribute: Mana, value: 1.7e308}]}
abilities:
  Bolt:
    grants_tags: [State.Casting]
    cost: {Mana: 20}
    cooldown: 3s
    steps: [wait: 1s, apply: {effect: Hit, to: targets}]
  Late: {cost: {Mana: 50}, steps: [wait: 2s, commit]}
  Nova: {steps: [apply: {effect: Hit, to: "within(self, 2000)"}]}
  Flinch: {triggers: [event: Event.Hit], steps: [change: {attribute: Hits, by: 1}]}
  Ping: {instancing: per_execution, triggers: [event: Event.Ping], steps: [send: Event.Pong]}
  Pong: {instancing: per_execution, triggers: [event: Event.Pong], steps: [send: Event.Ping]}
  Bomb: {steps: [wait: 1s, change: {attribute: Hits, by: 1}, send: Event.Ping]}
archetypes:
  Mage: {attribute_sets: [Life], abilities: [Bolt, Late, Nova, Flinch, Ping, Pong, Bomb]}
)yaml";

class WorldTest : public testing::Test {
 protected:
  WorldTest() {
    world_.Run("spawn { entity: 'a' archetype: 'Mage' position {} }");
    world_.Run("spawn { entity: 'b' archetype: 'Mage' }");
  }

  std::vector<v1::Event> Advance(int seconds) {
    return world_.Run(absl::StrCat("advance { by { seconds: ", seconds, " } }"));
  }

  static std::vector<v1::Completion> CompletionsOf(const std::string& request,
                                                   const std::vector<v1::Event>& events) {
    std::vector<v1::Completion> completions;
    for (const v1::Event& event : events) {
      if (event.has_completion() && event.request_id() == request)
        completions.push_back(event.completion());
    }
    return completions;
  }

  test::TestWorld world_{kPack};
};

TEST_F(WorldTest, ACastGivesOrderedEventsWithTheirAudienceAndThenItsCompletion) {
  EXPECT_THAT(
      world_.Run("activate { entity: 'a' ability: 'Bolt' targets: 'b' }"),
      ElementsAre(Has("audience: AUDIENCE_OWNER ability_started { ability: 'Bolt' }"),
                  Has("audience: AUDIENCE_EVERYONE tag_changed { tag: 'State.Casting' count: 1 }"),
                  Has("effect_added { effect: 'cooldown(Bolt)' expires_at_us: 3000000 }"),
                  Has("attribute_changed { attribute: 'Mana' previous: 50 current: 30 }")));
  const std::string cast = world_.last_request();
  const std::vector<v1::Event> events = Advance(2);
  EXPECT_THAT(
      events,
      ElementsAre(Has("time_us: 1000000 entity: 'b' attribute_changed { attribute: 'Health' "
                      "current: 70 }"),
                  Has("entity: 'b' cue { tag: 'Cue.Hit' phase: PHASE_EXECUTED source: 'a' }"),
                  Has("audience: AUDIENCE_SERVER event_sent { event: 'Event.Hit' source: 'a' }"),
                  Has("ability_started { ability: 'Flinch' }"),
                  Has("attribute_changed { attribute: 'Hits' }"),
                  Has("ability_ended { ability: 'Flinch' }"),
                  Has("ability_ended { ability: 'Bolt' ending: ENDING_COMPLETED }"),
                  Has("tag_changed { tag: 'State.Casting' }"),
                  Has("time_us: 1000000 audience: AUDIENCE_CALLER completion { ending: "
                      "ENDING_COMPLETED }"),
                  Has("time_us: 2000000 completion { ending: ENDING_COMPLETED }")));
  EXPECT_EQ(std::ranges::count(events, cast, &v1::Event::request_id), 9);
}

TEST_F(WorldTest, ARefusalHasItsDetailsAndIsOnlyACompletion) {
  world_.Run("activate { entity: 'a' ability: 'Bolt' }");
  Advance(1);
  EXPECT_THAT(world_.Run("activate { entity: 'a' ability: 'Bolt' }"),
              ElementsAre(Has("completion { ending: ENDING_REFUSED refusal { reason: "
                              "REASON_COOLDOWN ready_at_us: 3000000 } }")));
  EXPECT_THAT(world_.Run("activate { entity: 'a' ability: 'Late' }"),
              ElementsAre(Has("completion { refusal { reason: REASON_COST attribute: 'Mana' } }")));
}

TEST_F(WorldTest, CancellingDespawningAndAnUnpaidCommitEachCompleteTheRequest) {
  world_.Run("activate { entity: 'a' ability: 'Bolt' }");
  std::string request = world_.last_request();
  EXPECT_THAT(CompletionsOf(request, world_.Run("cancel { entity: 'a' ability: 'Bolt' }")),
              ElementsAre(Has("ending: ENDING_CANCELLED")));

  world_.Run("activate { entity: 'b' ability: 'Late' }");
  request = world_.last_request();
  world_.Run("set { entity: 'b' attribute: 'Mana' base: 49 }");
  EXPECT_THAT(CompletionsOf(request, Advance(5)),
              ElementsAre(Has("ending: ENDING_FAILED refusal { reason: REASON_COST }")));

  world_.Run("activate { entity: 'b' ability: 'Bolt' }");
  request = world_.last_request();
  EXPECT_THAT(CompletionsOf(request, world_.Run("despawn { entity: 'b' }")),
              ElementsAre(Has("ending: ENDING_CANCELLED")));
  EXPECT_FALSE(world_.world().has_running_requests());
}

TEST_F(WorldTest, ARefusalUndoesItsWholeGroup) {
  EXPECT_THAT(
      world_.Run(R"pb(atomic {
                        commands { spawn { entity: "c" archetype: "Mage" } }
                        commands { despawn { entity: "b" } }
                        commands { activate { entity: "a" ability: "Bolt" targets: "c" } }
                        commands { activate { entity: "a" ability: "Late" } }
                      })pb"),
      ElementsAre(Has("completion { ending: ENDING_REFUSED refusal { reason: REASON_COST } }")));
  EXPECT_THAT(world_.Entities(), ElementsAre(testing::Key("a"), testing::Key("b")));
  EXPECT_EQ(world_.Number("a.Mana"), 50);
  EXPECT_EQ(world_.world().NextDue(), std::nullopt);
}

TEST_F(WorldTest, AGroupCompletesWithItsLastAbilityAndItsWorstEnding) {
  world_.Run(R"pb(atomic {
                    commands { activate { entity: "a" ability: "Bolt" } }
                    commands { activate { entity: "b" ability: "Late" } }
                  })pb");
  const std::string group = world_.last_request();
  EXPECT_THAT(CompletionsOf(group, world_.Run("cancel { entity: 'a' ability: 'Bolt' }")),
              IsEmpty());
  world_.Reload();
  EXPECT_THAT(CompletionsOf(group, Advance(5)), ElementsAre(Has("ending: ENDING_CANCELLED")));
}

TEST_F(WorldTest, OneTargetFailsWithAnEventAndTheOthersGoOn) {
  world_.Run("spawn { entity: 'rock' }");
  world_.Run("spawn { entity: 'gone' archetype: 'Mage' }");
  world_.Run("activate { entity: 'a' ability: 'Bolt' targets: ['gone', 'rock', 'b'] }");
  world_.Run("despawn { entity: 'gone' }");
  world_.Run("spawn { entity: 'gone' archetype: 'Mage' }");
  EXPECT_THAT(
      Advance(1),
      Contains(Has("failure { rule: 'Bolt' refusal { reason: REASON_MISSING_ENTITY } }")).Times(1));
  EXPECT_EQ(world_.Number("b.Health"), 70);
  EXPECT_EQ(world_.Number("gone.Health"), 100);
}

TEST_F(WorldTest, AnOverflowPartWayUndoesTheEffect) {
  EXPECT_THAT(world_.Run("apply { effect: 'Overflowing' target: 'a' }"),
              ElementsAre(Has("completion { refusal { reason: REASON_NOT_FINITE } }")));
  EXPECT_EQ(world_.Number("a.Hits + a.Mana"), 50);
}

TEST(World, AResultIsKeptWhileItsRequestWaitsForAnotherRun) {
  test::TestWorld world(R"yaml(
tags: [Both]
abilities:
  Quick: {tags: [Both], result: {n: 1, who: self}}
  Slow: {tags: [Both], steps: [wait: 1s], result: {m: 2}}
)yaml");
  world.Run("spawn { entity: 'a' abilities { ability: 'Quick' } abilities { ability: 'Slow' } }");
  world.Run("activate { entity: 'a' tags: 'Both' }");
  world.Reload();
  EXPECT_THAT(world.Run("advance { by { seconds: 1 } }"),
              Contains(Has(R"pb(completion {
                                  result {
                                    key: "n"
                                    value { number: 1 }
                                  }
                                  result {
                                    key: "who"
                                    value { entity: "a" }
                                  }
                                  result {
                                    key: "m"
                                    value { number: 2 }
                                  }
                                })pb")));
}

TEST_F(WorldTest, ALoopIsRefusedWithItsChain) {
  EXPECT_THAT(
      world_.Run("send { event: 'Event.Ping' target: 'a' }"),
      ElementsAre(Has(
          R"pb(completion {
                 refusal {
                   reason: REASON_BUDGET_EXCEEDED
                   message: "rules set each other off more than 400 deep: Ping > Pong > Ping > ..."
                 }
               })pb")));
}

TEST_F(WorldTest, ATimerThatRunsAwayIsUndoneAndEndedAndTheWorldGoesOn) {
  world_.Run("apply { effect: 'Fuse' target: 'a' }");
  world_.Run("activate { entity: 'a' ability: 'Bomb' }");
  const std::string bomb = world_.last_request();
  world_.Run("activate { entity: 'a' ability: 'Bolt' targets: 'b' }");
  const std::vector<v1::Event> events = Advance(2);
  EXPECT_THAT(events,
              Contains(Has("failure { rule: 'Fuse' refusal { reason: REASON_BUDGET_EXCEEDED } }"))
                  .Times(1));
  EXPECT_THAT(CompletionsOf(bomb, events),
              ElementsAre(Has("ending: ENDING_FAILED refusal { reason: REASON_BUDGET_EXCEEDED }")));
  EXPECT_EQ(world_.Number("a.stacks(Fuse) + a.running(Bomb) + a.Hits"), 0);
  EXPECT_EQ(world_.Number("b.Health"), 70);
}

TEST_F(WorldTest, TheBudgetIsAmpleForAThousandTargetsThatEachReact) {
  for (int i = 1; i <= 1000; ++i)
    world_.Run(
        absl::StrCat("spawn { entity: 'm", i, "' archetype: 'Mage' position { x: ", i, " } }"));
  EXPECT_THAT(world_.Run("activate { entity: 'a' ability: 'Nova' }").back(),
              Has("completion { ending: ENDING_COMPLETED }"));
  EXPECT_EQ(world_.Number("m1.Hits + m1000.Hits"), 2);
}

TEST_F(WorldTest, OnlyWhatACommandTouchesNeedsSaving) {
  world_.world().Execute(
      SimpleCommand(SetCommand{"b", *world_.world().pack().catalog.attributes.Find("Mana"), 1}),
      99);
  EXPECT_THAT(
      world_.world().Flush().changed,
      ElementsAre(testing::Field(&UnsavedEntity::entity, testing::Property(&Entity::name, "b"))));
}

TEST_F(WorldTest, ADepartedSourceIsStoredForAsLongAsItIsNeeded) {
  world_.Run("apply { effect: 'Mark' source: 'b' target: 'a' }");
  world_.Run("despawn { entity: 'b' }");
  EXPECT_EQ(world_.records().size(), 2);
  Advance(5);
  EXPECT_EQ(world_.records().size(), 1);
}

TEST(Rolls, FollowTheSeedAndTheChance) {
  const auto pack = test::PackOf("effects: {Proc: {chance: 0.25}}");
  const auto procs = [&](uint64_t seed) {
    test::TestWorld world(pack, seed);
    world.Run("spawn { entity: 'a' }");
    std::string pattern;
    for (int i = 0; i < 2000; ++i)
      pattern += world.Run("apply { effect: 'Proc' target: 'a' }").back().completion().has_refusal()
                     ? '.'
                     : 'x';
    return pattern;
  };
  EXPECT_EQ(procs(1), procs(1));
  EXPECT_NE(procs(1), procs(2));
  EXPECT_NEAR(std::ranges::count(procs(1), 'x'), 500, 60);
}

constexpr std::string_view kStagePack = R"yaml(
tags: [Cue.Glow, Event.Hit, State.Stunned]
tag_redirects: {Status.Stun: State.Stunned}
montages: {Swing: {length: 1s}}
effects: {Shine: {duration: 2s, cues: [{tag: Cue.Glow, magnitude: 10 * level}]}}
abilities:
  Slash: {steps: [play: {montage: Swing, rate: 2}]}
  Doomed: {steps: [wait_event: Event.Hit, abort]}
)yaml";

class StageTest : public testing::Test {
 protected:
  StageTest() {
    world_.Run(
        "spawn { entity: 'a' position { x: 4 } abilities { ability: 'Slash' } abilities { ability: "
        "'Doomed' } }");
  }

  test::TestWorld world_{kStagePack};
};

TEST_F(StageTest, ALastingCueIsInTheSnapshotUnderTheHandleThatItsRemovalHas) {
  world_.Run("apply { effect: 'Shine' target: 'a' level { value: 3 } hit { part: 'head' } }");
  world_.Reload();
  const v1::Entity entity = world_.Entities().at("a");
  ASSERT_THAT(
      entity.cues(),
      ElementsAre(Has("tag: 'Cue.Glow' phase: PHASE_ADDED level: 3 magnitude: 30 location { x: 4 } "
                      "context { instigator: 'a' hit { part: 'head' } }")));
  EXPECT_THAT(world_.Run("advance { by { seconds: 2 } }"),
              Contains(Has(absl::StrCat(
                  "cue { phase: PHASE_REMOVED handle: ", entity.cues(0).handle(), " }"))));
  EXPECT_THAT(world_.Entities().at("a").cues(), IsEmpty());
}

TEST_F(StageTest, AMontageTellsWatchersOfItsStartAndOfHowItEnded) {
  constexpr std::string_view kSlash = "activate { entity: 'a' ability: 'Slash' }";
  EXPECT_THAT(world_.Run(kSlash),
              Contains(Has("montage { montage: 'Swing' phase: PHASE_STARTED rate: 2 }")));
  EXPECT_THAT(world_.Run("advance { by { seconds: 1 } }"),
              Contains(Has("time_us: 500000 montage { phase: PHASE_COMPLETED }")));
  world_.Run(kSlash);
  EXPECT_THAT(world_.Run("cancel { entity: 'a' }"),
              Contains(Has("montage { phase: PHASE_INTERRUPTED }")).Times(1));
}

TEST_F(StageTest, ARequestCompletesWhenAnotherWakesItsRun) {
  world_.Run("activate { entity: 'a' ability: 'Doomed' }");
  const std::string request = world_.last_request();
  EXPECT_THAT(world_.Run("send { event: 'Event.Hit' target: 'a' }"),
              Contains(Has(absl::StrCat("request_id: '", request,
                                        "' completion { ending: ENDING_CANCELLED }"))));
}

TEST_F(StageTest, ALoadedWorldReusesNoSerialNumberWhateverItsCounterSays) {
  const internal::StoredEntity stored = world_.records().begin()->second;
  const auto loaded = LoadWorld(test::PackOf(kStagePack), {}, {stored});
  EXPECT_GT(loaded.value()->mutable_state().NewOrder(), stored.serial());
}

TEST_F(StageTest, StoredNumbersThatWouldOverflowAreRefused) {
  const auto error_of = [&](std::string_view counters, std::string_view entity) {
    internal::StoredEntity stored = world_.records().begin()->second;
    stored.MergeFrom(test::Parse<internal::StoredEntity>(entity));
    return LoadWorld(test::PackOf(kStagePack), test::Parse<internal::StoredCounters>(counters),
                     {stored})
        .status()
        .ToString();
  };
  EXPECT_EQ(error_of("", ""), "OK");
  for (const char* counters : {"time_us: -1", "real_us: 9000000000000000000", "rate: 1e300",
                               "serial: 18446744073709551615"})
    EXPECT_THAT(error_of(counters, ""), testing::HasSubstr("out of bounds")) << counters;
  for (const char* entity :
       {"serial: 18446744073709551615", "lifespan { due_us: -9000000000000000000 }",
        "departed_at_us { value: 9000000000000000000 }"})
    EXPECT_THAT(error_of("", entity), testing::HasSubstr("out of bounds")) << entity;
}

TEST_F(StageTest, AStoredTagLoadsThroughItsRedirect) {
  world_.Run("add_tag { entity: 'a' tag: 'State.Stunned' }");
  internal::StoredEntity stored = world_.records().begin()->second;
  stored.mutable_tags(0)->set_name("Status.Stun");
  const auto loaded = LoadWorld(test::PackOf(kStagePack), {}, {stored});
  EXPECT_EQ(Query(loaded.value()->state(), "a.count(State)").number(), 1);
}

}  // namespace
}  // namespace arbiter::engine
