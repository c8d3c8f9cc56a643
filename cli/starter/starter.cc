#include "cli/starter/starter.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "cli/starter/yaml_text.h"

namespace arbiter::cli {
namespace {

constexpr std::string_view kRules = R"(# yaml-language-server: $$schema=.schemas/pack.json
format: 1

tags: [State.Stunned]

attribute_sets:
$0
effects:
  FireDamage:
    modifiers:
      - {attribute: Health, value: -30}

abilities:
  Fireball:
    blocked_by_tags: [State.Stunned]
    cost: {Mana: 20}
    cooldown: 2s
    targeting: {max_targets: 1}
    steps:
      - wait: 500ms
      - apply: {effect: FireDamage, to: targets}

archetypes:
  $2:
    attribute_sets: [$1]
    attributes: {Health: 100, Mana: 50}
    abilities: [Fireball]
)";

std::string SetOf(std::string_view attribute, const engine::Pack* pack) {
  const auto set = pack == nullptr ? std::nullopt : engine::AttributeSetOf(*pack, attribute);
  return set ? YamlText(*set) : "Vitals";
}

std::string ArchetypeBeside(const engine::Pack* pack) {
  std::string name = "Mage";
  while (pack != nullptr && engine::HasArchetype(*pack, name)) name.insert(0, "Starter");
  return name;
}

}  // namespace

std::string StarterRules(const engine::Pack* imported) {
  const std::string health = SetOf("Health", imported);
  const std::string mana = SetOf("Mana", imported);
  const bool together = health == mana;
  return absl::Substitute(kRules,
                          absl::StrCat("  ", health, ":\n    Health: {min: 0}\n",
                                       together ? "" : "  " + mana + ":\n", "    Mana: {min: 0}\n"),
                          together ? health : health + ", " + mana, ArchetypeBeside(imported));
}

std::string StarterScenario(const engine::Pack* imported) {
  return absl::Substitute(R"(# yaml-language-server: $$schema=.schemas/scenario.json
entities:
  ann: {archetype: $0}
  bob: {archetype: $0}

cases:
  a fireball costs mana and lands after its cast time:
    - activate: {entity: ann, ability: Fireball, targets: [bob]}
    - expect: {ann.Mana: 30, bob.Health: 100}
    - advance: 500ms
    - expect: {bob.Health: 70}

  a fireball has a cooldown:
    - activate: {entity: ann, ability: Fireball, targets: [bob]}
    - advance: 1s
    - activate: {entity: ann, ability: Fireball, targets: [bob]}
      refused: cooldown
)",
                          ArchetypeBeside(imported));
}

}  // namespace arbiter::cli
