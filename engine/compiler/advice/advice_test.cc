#include "engine/compiler/advice/advice.h"

#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/compiler/pack/load.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Warner = void (*)(const WrittenRules&, Diagnostics&);

std::vector<std::string> Warnings(Warner warn, std::string_view text) {
  PackFiles files;
  files.Add()->set_path("p.yaml");
  files[0].set_text(text);
  Diagnostics errors;
  Diagnostics advice;
  EXPECT_TRUE(LoadPack(files, "id", errors, [&](const WrittenRules& rules, Diagnostics&) {
    warn(rules, advice);
  })) << errors.ToString();
  std::vector<std::string> lines;
  absl::c_transform(advice.SortedWarnings(), std::back_inserter(lines),
                    [](const Diagnostic& each) { return each.ToString(); });
  return lines;
}

TEST(Advice, NamesWhatNeitherARuleNorAScenarioUses) {
  const Warner warn = [](const WrittenRules& rules, Diagnostics& out) {
    WarnOfUnused(rules, {"- apply: {effect: By Server, target: a}"}, out);
  };
  EXPECT_THAT(Warnings(warn, R"(tags: [State, State.Dead, State.Idle]
curves: {Bolt: {1: 1}, Old: {1: 1}}
attribute_sets:
  Life: {Health: 1, Luck: 1}
  Spare: {Gold: 1}
effects:
  Base: {modifiers: [{attribute: Health, value: 'curve(Bolt, 1)'}]}
  Hit: {extends: Base, apply_if: not target.has(state.dead)}
  By Server: {}
  Left Over: {}
abilities:
  Strike: {steps: [apply: Hit]}
  Forgotten: {}
archetypes: {Hero: {attribute_sets: [Life], abilities: [Strike]}}
)"),
              ElementsAre(R"(p.yaml:1:27: no rule or scenario uses the tag "State.Idle")",
                          HasSubstr(R"(curve "Old")"), HasSubstr(R"(attribute "Luck")"),
                          HasSubstr(R"(attribute set "Spare")"), HasSubstr(R"(effect "Left Over")"),
                          HasSubstr(R"(ability "Forgotten")")));
}

TEST(Advice, FindsWaitsThatNothingEnds) {
  EXPECT_THAT(Warnings(WarnOfEndlessWaits, R"(tags: [E]
abilities:
  Stuck: {steps: [{if: "true", then: [wait_event: E]}]}
  BothStuck: {steps: [race: [[wait_input: release], [wait_targets]]]}
  Timed: {steps: [wait_event: {event: E, timeout: 1s}]}
  Meant: {steps: [wait_event: {event: E, timeout: infinite}]}
  Raced: {steps: [race: [[wait_event: E], [wait: 1s]]]}
  Passive: {activation: on_grant, steps: [wait_event: E]}
)"),
              ElementsAre(HasSubstr("p.yaml:3:39: this wait has no timeout"),
                          HasSubstr("p.yaml:4:31:"), HasSubstr("p.yaml:4:54:")));
}

TEST(Advice, FollowsALoopThroughEventsEffectsAndWrites) {
  EXPECT_THAT(Warnings(WarnOfLoops, R"(tags: [Hurt.Badly]
attribute_sets: {S: {Damage: {meta: true, on_execute: [send: Hurt.Badly]}}}
effects: {Jab: {modifiers: [{attribute: Damage, value: 1}]}}
abilities: {Riposte: {triggers: [event: hurt], steps: [apply: {effect: Jab, to: event.source}]}}
)"),
              ElementsAre("p.yaml:3:29: this may loop: a write to Damage -> event Hurt.Badly -> "
                          "event Hurt.* -> ability "
                          "\"Riposte\" -> effect \"Jab\" -> a write to Damage; break the circle "
                          "with an if, a cooldown or a wait"));
}

TEST(Advice, FindsLoopsOfReactionsAndTags) {
  EXPECT_THAT(Warnings(WarnOfLoops, R"(tags: [T]
attribute_sets: {S: {Health: 1}}
effects: {Thorns: {duration: 1s, reactions: [{after: Health, steps: [change: {attribute: Health, by: -1}]}]}}
abilities: {Flip: {triggers: [tag_added: T], steps: [remove_tag: T, add_tag: T]}}
)"),
              ElementsAre(HasSubstr("a write to Health -> a write to Health"),
                          HasSubstr(R"(ability "Flip" -> tag T)")));
}

TEST(Advice, FindsLoopsPastAnUnrelatedTagAndThroughRedirects) {
  EXPECT_THAT(
      Warnings(WarnOfLoops, R"(tags: [E, Stunned]
attribute_sets: {S: {Health: 1, Mana: 1}}
effects:
  Shield: {duration: 1s, reactions: [{before: Health, steps: [redirect: {attribute: Mana}]}]}
  Pact: {duration: 1s, reactions: [{before: Mana, steps: [redirect: {attribute: Health}]}]}
abilities: {A: {triggers: [event: E], blocked_by_tags: [Stunned], steps: [parallel: [[send: E]]]}}
)"),
      ElementsAre(HasSubstr("a write to Mana -> a write to Health"), HasSubstr("event E ->")));
}

TEST(Advice, ACircleWithABrakeIsNoLoop) {
  for (const char* ability :
       {"{triggers: [event: E], cooldown: 1s, steps: [send: E]}",
        "{triggers: [{event: E, if: event.amount > 0}], steps: [send: E]}",
        "{triggers: [{event: E, exact: true}], steps: [send: E.Below]}",
        "{triggers: [event: E], steps: [wait: 1s, send: E]}",
        "{triggers: [event: E], steps: [{if: event.amount > 0, then: [send: E]}]}",
        "{triggers: [event: E], steps: [{if: event.amount > 0, then: [end]}, send: E]}",
        "{triggers: [event: E], blocked_by_tags: [E], steps: [add_tag: E.Below, send: E]}",
        "{triggers: [tag_added: E], steps: [add_tag: E]}"}) {
    EXPECT_THAT(
        Warnings(WarnOfLoops, absl::StrCat("{tags: [E.Below], abilities: {A: ", ability, "}}")),
        IsEmpty())
        << ability;
  }
}

}  // namespace
}  // namespace arbiter::engine
