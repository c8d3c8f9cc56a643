// Leaps against the ticks that they stand for. An advance of fewer than 64 periods is never a leap.

#include <random>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/testing/protos.h"
#include "engine/testing/test_world.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

constexpr std::string_view kPack = R"yaml(
tags: [Full, Cue]
attribute_sets:
  S:
    Gold: 0
    Dust: {base: 0.3, max: 700}
    Health: {base: 1, min: 0, max: 400}
    Watched: {base: 0, on_change: [change: {attribute: Count, by: 1}]}
    Count: 0
    Power: 2
effects:
  Wage: {duration: infinite, period: 1s, modifiers: [{attribute: Gold, value: 3 * source.Power}]}
  Sift: {duration: 900s, period: 1.5s, modifiers: [{attribute: Dust, value: 0.7}]}
  Mend: {duration: infinite, period: 1s, modifiers: [{attribute: Health, value: 1}]}
  Bleed: {duration: 200s, period: 2s, modifiers: [{attribute: Health, value: -3}]}
  Swell: {duration: 300s, period: 3s, modifiers: [{attribute: Gold, op: multiply, value: 1.01}]}
  Stir: {duration: 100s, period: 1s, modifiers: [{attribute: Watched, value: 1}]}
  Brimming: {duration: 500s, active_while: target.Health >= 400, grants_tags: [Full]}
  Haste: {duration: 333s, modifiers: [{attribute: Power, value: 0.1}]}
  Dazzle: {duration: 400s, period: 70s, cues: [Cue]}
  Tax: {duration: 150s, reactions: [{before: Gold, steps: [adjust: amount / 2]}]}
)yaml";

std::string Advance(int64_t seconds) {
  return absl::StrCat("advance { by { seconds: ", seconds, " } }");
}

std::string Stored(const test::TestWorld& world) {
  std::string text;
  for (const auto& [serial, entity] : world.records()) text += test::Text(entity);
  return text;
}

TEST(FastForward, LeavesExactlyTheStateThatEveryTickWould) {
  const auto pack = test::PackOf(kPack);
  size_t leapt_events = 0;
  size_t ticked_events = 0;
  for (uint32_t seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    test::TestWorld leaping(pack);
    test::TestWorld ticking(pack);
    const auto both = [&](const std::string& command) {
      leaping.Run(command);
      ticking.Run(command);
    };
    for (const char* id : {"a", "b"})
      both(absl::StrFormat("spawn { entity: '%s' attribute_sets: 'S' }", id));
    for (int round = 0; round < 4; ++round) {
      for (int i = 0; i < 2; ++i) {
        const std::string& effect = pack->catalog.effects.names()[random() % pack->effects.size()];
        both(absl::StrFormat("apply { effect: '%s' source: 'a' target: '%s' }", effect,
                             random() % 2 == 0 ? "a" : "b"));
      }
      const auto pieces = static_cast<int64_t>(1 + random() % 20);
      leapt_events += leaping.Run(Advance(50 * pieces)).size();
      for (int i = 0; i < pieces; ++i) ticked_events += ticking.Run(Advance(50)).size();
      ASSERT_EQ(Stored(leaping), Stored(ticking)) << "seed " << seed;
    }
  }
  EXPECT_LT(leapt_events, ticked_events * 3 / 4);
}

TEST(FastForward, AMonthOfTicksIsOneSliceAndOneEventEach) {
  test::TestWorld world(kPack);
  world.Run("spawn { entity: 'a' attribute_sets: 'S' effects: ['Wage', 'Mend'] }");
  EXPECT_THAT(
      world.Run(Advance(int64_t{30} * 86'400)),
      testing::ElementsAre(test::Has("attribute_changed { attribute: 'Gold' base: 15552006 }"),
                           test::Has("attribute_changed { attribute: 'Health' base: 400 }"),
                           test::Has("completion {}")));
}

}  // namespace
}  // namespace arbiter::engine
