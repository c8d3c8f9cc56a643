#include "engine/commands/parse_command.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/testing/protos.h"
#include "engine/testing/test_world.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

TEST(ParseCommand, NamesTheFieldThatIsWrong) {
  const auto pack = test::PackOf(
      "{tags: [T], attribute_sets: {S: {Mana: 1, Twice: {derived: 2}}}, properties: {Label: text, "
      "Shot: spec}, "
      "effects: {Burn: {}}, abilities: {Skill: {}}}");
  std::string many_values;
  for (int i = 0; i < 65; ++i) absl::StrAppend(&many_values, "values { key: 'v", i, "' value: 1 }");
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"", "command: is empty"},
      {"activate { ability: 'Skill' }", "activate.entity: is required"},
      {"activate { entity: 'a' ability: 'Skil' }",
       R"(activate.ability: unknown ability "Skil"; did you mean "Skill"?)"},
      {"activate { entity: 'a' ability: 'Skill' targets: '' }", "activate.targets: is required"},
      {"apply { effect: 'Burn' target: 'a' level { value: nan } }",
       "apply.level: must be a finite number"},
      {"apply { effect: 'Burn' target: 'a' values { key: 'x' value: inf } }",
       "apply.values: must be a finite number"},
      {"apply { effect: 'Burn' target: 'a' " + many_values + "}",
       "apply.values: has 65 entries; the limit is 64"},
      {"send { event: 'T' target: 'a' amount: -inf }", "send.amount: must be a finite number"},
      {"set { entity: 'a' attribute: 'Mana' base: nan }", "set.base: must be a finite number"},
      {"add_tag { entity: 'a' tag: 'U' }", "add_tag.tag: unknown tag"},
      {"move { positions { key: 'a' value { x: nan } } }", "move.positions: a coordinate"},
      {"move { positions { key: 'a' value { z: 1e300 } } }", "move.positions: a coordinate"},
      {"spawn { entity: 'a\\nb' }", R"(spawn.entity: "a\nb" contains a control character)"},
      {"spawn { entity: '" + std::string(129, 'x') + "' }",
       "spawn.entity: has 129 bytes; the limit is 128"},
      {"spawn { entity: 'a' attributes { key: 'Mana' value: 1 } }",
       "spawn.attributes: none of the entity's attribute sets has Mana"},
      {"spawn { entity: 'a' attribute_sets: 'S' attributes { key: 'Mana' value: nan } }",
       "spawn.attributes: must be a finite number"},
      {"spawn { entity: 'a' abilities { ability: 'Skill' level { value: inf } } }",
       "spawn.abilities.level: must be a finite number"},
      {"activate { entity: 'a' }", "activate.ability: is required, or else handle or tags"},
      {"activate { entity: 'a' ability: 'Skill' handle: 1 }", "activate: give only one of"},
      {"activate { entity: 'a' ability: 'Skill' hits { location { x: inf } } }",
       "activate.hits: a coordinate"},
      {"input { entity: 'a' }", "input.input: is required"},
      {"input { entity: 'a' action: 9 }", "input.action: is not one"},
      {"input { entity: 'a' action: -2147483648 }", "input.action: is not one"},
      {"input { entity: 'a' action: ACTION_CONFIRM targets: 'b' }",
       "input: targets and hits go with a press"},
      {"apply { effect: 'Burn' target: 'a' duration { seconds: 1 } }",
       "apply.duration: does nothing, since Burn is instant"},
      {"apply { spec_of: 'a' property: 'Label' target: 'a' }",
       "apply.property: does not hold a spec"},
      {"set { entity: 'a' attribute: 'Twice' }", "set.attribute: Twice is derived"},
      {"move { facings { key: 'a' value {} } }", "move.facings: a direction must have some length"},
      {"modify { entity: 'a' lifespan {} }", "modify.lifespan: must be from 1us"},
      {"modify { entity: 'a' properties { key: 'Label' value { number: 1 } } }",
       "modify.properties.Label: must be text"},
      {"modify { entity: 'a' properties { key: 'Shot' value { spec {} } } }",
       "modify.properties.Shot: is required"},
      {"spawn { entity: 'a' effect_levels { key: 'Burn' value: 2 } }",
       "spawn.effect_levels: \"Burn\" is not among"},
      {"start_experience { experience: 'X' }", "start_experience.experience: unknown experience"},
      {"set_clock { rate { value: nan } }", "set_clock.rate: must be from 0.001"},
      {"set_clock {}", "set_clock.paused: is required"},
      {"atomic { commands { set_clock { paused {} } } }",
       "atomic.commands[0].set_clock: cannot be part"},
      {"edit { target: 'a' effect: 'Burn' variables { key: 'x' value: 1 } }",
       "edit.variables: unknown variable"},
      {"advance_clock { clock: 'Turn' }", "advance_clock.clock: unknown clock"},
      {"advance {}", "advance.by: is required"},
      {"advance { by { seconds: -1 } }", "advance.by: must be from 0 to 100 years"},
      {"atomic { commands { despawn { entity: 'a' } } commands { despawn {} } }",
       "atomic.commands[1].despawn.entity: is required"},
      {"atomic { commands { advance { by {} } } }",
       "atomic.commands[0].advance: cannot be part of an atomic group"},
  };
  for (const auto& [text, message] : mistakes) {
    const absl::Status status = ParseCommand(test::Parse<v1::Command>(text), *pack).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << text;
    EXPECT_THAT(status.message(), testing::StartsWith(message));
  }
}

}  // namespace
}  // namespace arbiter::engine
