#include "bench/work.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "clients/cpp/commands.h"

namespace arbiter::bench {

const std::string_view kPack = R"(
tags: [State.Stunned, Cue.Hit]
attribute_sets:
  Combat: {Health: 1000000000000, Mana: 1000000000000, Power: 50, Armor: 20, Speed: 300}
  Talents: {Strength: 12, Agility: 9, Intellect: 14, Stamina: 11, Spirit: 8, Luck: 3, Level: 27}
effects:
  Might: {duration: 3650d, modifiers: [{attribute: Power, value: 10}]}
  Stoneskin: {duration: 3650d, modifiers: [{attribute: Armor, value: 5}]}
  Swiftness: {duration: 3650d, modifiers: [{attribute: Speed, value: 30}]}
  Blessing: {duration: 3650d, modifiers: [{attribute: Luck, value: 2}]}
  Wisdom: {duration: 3650d, modifiers: [{attribute: Intellect, value: 4}]}
  Regrowth: {duration: infinite, period: 5s, modifiers: [{attribute: Health, value: 1}]}
  Hit:
    modifiers: [{attribute: Health, value: -source.Power * 100 / (100 + target.Armor)}]
    cues: [Cue.Hit]
archetypes:
  Fighter: {attribute_sets: [Combat], abilities: [Bolt, Jab], effects: [Might, Stoneskin, Swiftness]}
  Hero:
    attribute_sets: [Combat, Talents]
    abilities: [Bolt, Jab, Fireball, Frostbolt, Smite, Cleave]
    effects: [Might, Stoneskin, Swiftness, Blessing, Wisdom]
  Troll: {attribute_sets: [Combat], effects: [Regrowth]}
abilities:
  Bolt:
    blocked_by_tags: [State.Stunned]
    cost: {Mana: 10}
    cooldown: 1s
    steps: [apply: {effect: Hit, to: target}]
  Jab: {extends: Bolt, cooldown: 1ms}
  Fireball: {extends: Bolt}
  Frostbolt: {extends: Bolt}
  Smite: {extends: Bolt}
  Cleave: {extends: Bolt}
)";

std::string PackWithSpells(int count) {
  std::string more = "abilities:\n";
  std::string effects = "effects:\n";
  for (int i = 0; i < count; ++i) {
    absl::SubstituteAndAppend(&more,
                              "  Spell$0: {cost: {Mana: $0}, cooldown: 5s, steps: [wait: 1s, "
                              "apply: {effect: Curse$0, to: target}]}\n",
                              i);
    absl::SubstituteAndAppend(
        &effects,
        "  Curse$0: {duration: 8s, modifiers: [{attribute: Armor, value: -source.Power / $0.5}]}\n",
        i);
  }
  return absl::StrReplaceAll(kPack,
                             {{"\nabilities:\n", "\n" + more}, {"\neffects:\n", "\n" + effects}});
}

std::string EntityAt(size_t index) { return absl::StrCat("e", index); }

v1::Command Spawn(size_t index, const std::string& archetype) {
  v1::Command command;
  command.mutable_spawn()->set_entity(EntityAt(index));
  command.mutable_spawn()->set_archetype(archetype);
  command.mutable_spawn()->mutable_position()->set_x(static_cast<double>(index));
  return command;
}

v1::Command Cast(size_t attacker, size_t target, const std::string& ability) {
  return client::Activate(EntityAt(attacker), ability, {.targets = {EntityAt(target)}});
}

v1::Command AdvancePastCooldown() {
  v1::Command command;
  command.mutable_advance()->mutable_by()->set_seconds(2);
  return command;
}

}  // namespace arbiter::bench
