// Random movement among many auras, against a model that checks every pair.

#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/testing/test_world.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

constexpr std::string_view kAuraPack = R"yaml(
attribute_sets: {Stats: {Count: 0}}
effects:
  Banner: {duration: infinite, aura: {effect: Cheered, radius: level}}
  Cheered: {duration: infinite, modifiers: [{attribute: Count, value: 1}]}
archetypes:
  Unit: {attribute_sets: [Stats]}
)yaml";

TEST(Auras, ManyThatCoverACrowdDoNotMakeEachMoveSearchIt) {
  test::TestWorld world(kAuraPack);
  std::string move = "move {";
  for (int i = 0; i < 3000; ++i) {
    world.Run(
        absl::StrFormat("spawn { entity: 'e%d' archetype: 'Unit' position { x: %d } }", i, i));
    if (i >= 10)
      absl::StrAppendFormat(&move, "positions { key: 'e%d' value { x: %d y: 1 } }", i, i);
  }
  for (int i = 0; i < 10; ++i)
    world.Run(absl::StrFormat("apply { effect: 'Banner' target: 'e%d' level { value: 1e6 } }", i));
  world.Run(move + "}");
  EXPECT_EQ(world.Entities().at("e2999").position().y(), 1);
  EXPECT_EQ(world.Number("e2999.Count"), 10);
}

TEST(Auras, EachEntityHasTheEffectOfExactlyThoseThatReachIt) {
  struct Unit {
    uint32_t x;
    uint32_t y;
    uint32_t radius;
  };
  std::mt19937 dice(1);  // NOLINT(bugprone-random-generator-seed): tests repeat exactly.
  const auto below = [&](size_t limit) { return static_cast<uint32_t>(dice() % limit); };
  test::TestWorld world(kAuraPack);
  std::vector<Unit> units;
  // Every third is a player's state, which has the aura, with a body that has the position.
  const auto body_of = [](size_t index) {
    return absl::StrCat(index % 3 == 0 ? "body" : "e", index);
  };
  for (size_t i = 0; i < 40; ++i) {
    const Unit unit =
        units.emplace_back(below(60), below(60), i < 30 ? 1 + below(i < 3 ? 100 : 15) : 0);
    world.Run(absl::StrFormat("spawn { entity: '%s' archetype: 'Unit' position { x: %d y: %d } }",
                              body_of(i), unit.x, unit.y));
    if (i % 3 == 0) {
      world.Run(absl::StrFormat("spawn { entity: 'e%d' archetype: 'Unit' }", i));
      world.Run(absl::StrFormat("possess { entity: 'e%d' avatar: 'body%d' }", i, i));
    }
    if (unit.radius > 0)
      world.Run(absl::StrFormat("apply { effect: 'Banner' target: 'e%d' level { value: %d } }", i,
                                unit.radius));
  }
  for (int round = 0; round < 300; ++round) {
    const size_t mover = below(units.size());
    units[mover].x = below(60);
    units[mover].y = below(60);
    world.Run(absl::StrFormat("move { positions { key: '%s' value { x: %d y: %d } } }",
                              body_of(mover), units[mover].x, units[mover].y));
    if (round % 50 == 0) world.Reload();
    for (size_t i = 0; i < units.size(); ++i) {
      int reaching = 0;
      for (const Unit& other : units) {
        const double distance = std::hypot(1.0 * other.x - units[i].x, 1.0 * other.y - units[i].y);
        reaching += &other != &units[i] && other.radius > 0 && distance <= other.radius ? 1 : 0;
      }
      ASSERT_EQ(world.Number(absl::StrCat("e", i, ".Count")), reaching)
          << "round " << round << ", e" << i;
    }
  }
}

}  // namespace
}  // namespace arbiter::engine
