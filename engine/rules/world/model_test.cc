// Compares a world under random commands with trivial models of tag counts and of current values.

#include <algorithm>
#include <array>
#include <iterator>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/btree_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "common/testing/protos.h"
#include "engine/commands/query.h"
#include "engine/testing/test_world.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

constexpr auto kTags = std::to_array<std::string_view>({"A", "A.B", "A.B.C", "A.D", "AB", "E.F"});

// Each tag can be held by hand, through an effect, through a running ability and through a set.
std::string TagPack() {
  std::string effects;
  std::string abilities;
  std::string sets;
  for (const std::string_view tag : kTags) {
    absl::StrAppendFormat(&effects, "  %s: {duration: infinite, grants_tags: [%s]}\n", tag, tag);
    absl::StrAppendFormat(
        &abilities, "  %s: {instancing: per_execution, grants_tags: [%s], steps: [wait: 1h]}\n",
        tag, tag);
    absl::StrAppendFormat(&sets, "  %s: {tags: [%s]}\n", tag, tag);
  }
  const std::string all = absl::StrJoin(kTags, ", ");
  return absl::StrCat("tags: [", all, "]\narchetypes: {T: {abilities: [", all, "]}}\neffects:\n",
                      effects, "abilities:\n", abilities, "ability_sets:\n", sets);
}

struct Holder {
  std::string_view give;
  std::string_view take;
  bool takes_all;
};

constexpr auto kHolders = std::to_array<Holder>({
    {"add_tag { entity: 'e' tag: '$0' }", "remove_tag { entity: 'e' tag: '$0' }", false},
    {"apply { target: 'e' effect: '$0' }", "remove { target: 'e' effect: '$0' stacks: 1 }", false},
    {"activate { entity: 'e' ability: '$0' }", "cancel { entity: 'e' ability: '$0' }", true},
    {"grant { entity: 'e' set: '$0' }", "revoke { entity: 'e' set: '$0' }", true},
});

// By tag and holder.
using Counts = absl::btree_map<std::pair<std::string_view, const Holder*>, int>;

void ExpectCounts(const test::TestWorld& world, const Counts& counts) {
  for (const std::string_view asked : {"A", "A.B", "A.B.C", "A.D", "AB", "E", "E.F"}) {
    int exact = 0;
    int below = 0;
    for (const auto& [key, count] : counts) {
      if (key.first == asked) exact += count;
      if (key.first.starts_with(absl::StrCat(asked, "."))) below += count;
    }
    EXPECT_EQ(world.Number(absl::Substitute("e.count($0)", asked)), exact + below) << asked;
    EXPECT_EQ(
        world.Number(absl::Substitute("if(e.has($0), 1, 0) + if(e.has_exact($0), 2, 0)", asked)),
        (exact + below > 0) + 2 * (exact > 0))
        << asked;
  }
}

TEST(Model, TagCountsAreSumsOverTheirHoldersAndChildren) {
  const auto pack = test::PackOf(TagPack());
  for (uint32_t seed = 0; seed < 20 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    test::TestWorld world(pack);
    world.Run("spawn { entity: 'e' archetype: 'T' }");
    Counts counts;
    for (int i = 0; i < 100; ++i) {
      const std::string_view tag = kTags[random() % kTags.size()];
      const Holder& holder = kHolders[random() % kHolders.size()];
      const bool gives = random() % 5 < 2;
      world.Run(absl::Substitute(gives ? holder.give : holder.take, tag));
      int& count = counts[{tag, &holder}];
      count = gives ? count + 1 : std::max(0, holder.takes_all ? 0 : count - 1);
      if (i % 10 == 0) world.Reload();
      ExpectCounts(world, counts);
    }
  }
}

TEST(Model, AnEntityPaysNothingForTagsThatItDoesNotHold) {
  const auto rows_and_bytes = [](int declared) {
    std::string yaml = "tags: [Held.Tag";
    for (int i = 0; i < declared; ++i) absl::StrAppend(&yaml, ", Other.G", i % 100, ".T", i);
    test::TestWorld world(yaml + "]");
    world.Run("spawn { entity: 'e' tags: 'Held.Tag' }");
    return std::pair(world.world().state().FindPresent("e")->tags().size(),
                     world.records().begin()->second.ByteSizeLong());
  };
  EXPECT_EQ(rows_and_bytes(20'000), rows_and_bytes(0));
}

// One effect for each of these, on an attribute whose penalties do not stack.
struct Mod {
  bool multiplies;
  double value;
  int channel;
  bool grouped;

  double pull() const { return multiplies ? value - 1 : value; }
  bool Rivals(const Mod& other) const {
    return multiplies == other.multiplies && channel == other.channel;
  }
};

// Oldest first. One is dropped if a rival is stronger, or as strong and older.
std::vector<Mod> Strongest(const std::vector<Mod>& mods, bool (*competes)(const Mod&)) {
  std::vector<Mod> kept;
  for (const Mod& mod : mods) {
    const auto beats = [&](const Mod& other) {
      const double lead = std::abs(other.pull()) - std::abs(mod.pull());
      return competes(other) && other.Rivals(mod) && (lead > 0 || (lead == 0 && &other < &mod));
    };
    if (!competes(mod) || absl::c_none_of(mods, beats)) kept.push_back(mod);
  }
  return kept;
}

double Current(double value, const std::vector<Mod>& all, int last_channel) {
  const std::vector<Mod> mods =
      Strongest(Strongest(all, [](const Mod& mod) { return mod.grouped; }),
                [](const Mod& mod) { return mod.pull() < 0; });
  for (int channel = 0; channel <= last_channel; ++channel) {
    double factor = 1;
    for (const Mod& mod : mods) {
      if (mod.channel == channel) (mod.multiplies ? factor : value) += mod.pull();
    }
    value *= factor;
  }
  return value;
}

TEST(Model, ACurrentValueIsAlwaysItsBaseUnderTheModifiersThatQualify) {
  for (uint32_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::vector<Mod> defined;
    std::string yaml = "attribute_sets: {S: {X: {base: 64, penalties: strongest}}}\neffects:\n";
    for (int i = 0; i < 12; ++i) {
      const Mod& mod =
          defined.emplace_back(random() % 2 == 0, static_cast<double>(random() % 13) / 4 - 1,
                               random() % 2, random() % 3 == 0);
      absl::StrAppendFormat(&yaml,
                            "  E%d: {duration: infinite, modifiers: [{attribute: X, op: %s, value: "
                            "%g, channel: %d%s}]}\n",
                            i, mod.multiplies ? "multiply" : "add", mod.value, mod.channel,
                            mod.grouped ? ", group: G" : "");
    }
    test::TestWorld world(yaml);
    world.Run("spawn { entity: 'e' attribute_sets: 'S' }");
    std::vector<size_t> active;
    for (int i = 0; i < 60; ++i) {
      const size_t effect = random() % defined.size();
      const bool applies = random() % 2 == 0;
      world.Run(absl::StrFormat("%s { target: 'e' effect: 'E%d' }", applies ? "apply" : "remove",
                                effect));
      if (applies) active.push_back(effect);
      if (!applies) std::erase(active, effect);
      std::vector<Mod> mods;
      absl::c_transform(active, std::back_inserter(mods),
                        [&](size_t each) { return defined[each]; });
      // Quarters are exact in binary, so no order of summing differs.
      EXPECT_EQ(world.Number("e.X"), Current(64, mods, 1));
      EXPECT_EQ(world.Number("e.at_channel(X, 0)"), Current(64, mods, 0));
      EXPECT_EQ(world.Number("e.bonus.X"), Current(64, mods, 1) - 64);
    }
  }
}

TEST(Model, SearchesFindWhatAScanOfEveryoneFinds) {
  test::TestWorld world("{}");
  std::mt19937 random(1);
  const auto place = [&] {
    return absl::StrFormat("{ x: %d y: %d z: %d }", random() % 21, random() % 21, random() % 3);
  };
  for (int i = 0; i < 150; ++i)
    world.Run(absl::StrFormat("spawn { entity: 'e%d' position %s }", i, place()));
  for (int i = 0; i < 150; ++i) {
    world.Run(
        absl::StrFormat("move { positions { key: 'e%d' value %s } }", random() % 150, place()));
    const std::string scan =
        absl::StrFormat("sort(without(everyone(), e%d), distance(it, e%d))", i, i);
    const auto list = [&](const std::string& formula) {
      return test::Text(Query(world.world().state(), formula));
    };
    const auto size = 1 + random() % 9;
    ASSERT_THAT(list(scan), testing::HasSubstr("ids"));
    EXPECT_EQ(list(absl::StrFormat("within(e%d, %d)", i, size)),
              list(absl::StrFormat("filter(%s, distance(it, e%d) <= %d)", scan, i, size)));
    EXPECT_EQ(list(absl::StrFormat("nearest(e%d, %d, it.position.z == 1)", i, size)),
              list(absl::StrFormat("take(filter(%s, it.position.z == 1), %d)", scan, size)));
  }
}

}  // namespace
}  // namespace arbiter::engine
