// A game may tick on a thread whose stack is far smaller than a service's.

#include <pthread.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "embed/testing/rig.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::test {
namespace {

constexpr std::string_view kRules = R"yaml(
tags: [Event.Echo, Event.Nest, Event.Count]
attribute_sets:
  Life:
    Hits: 0
effects:
  Again: {modifiers: [{attribute: Hits, value: 1}], on_apply: [apply: Again]}
abilities:
  Echo:
    instancing: per_execution
    triggers: [event: Event.Echo]
    steps: [change: {attribute: Hits, by: "$FORMULA"}, send: Event.Echo]
  Nest: {instancing: per_execution, triggers: [event: Event.Nest], steps: $STEPS}
  Count:
    instancing: per_execution
    triggers: [{event: Event.Count, if: self.Hits < 10}]
    steps: [change: {attribute: Hits, by: 1}, send: Event.Count]
archetypes:
  Mage: {attribute_sets: [Life], abilities: [Echo, Nest, Count]}
)yaml";

// With a formula and steps that are nested almost as deep as a pack's can be.
std::string Rules() {
  std::string formula = "self.Hits";
  for (int i = 0; i < 190; ++i) formula = absl::StrCat("min(1, ", formula, ")");
  std::string steps = "[send: Event.Nest]";
  for (int i = 0; i < 30; ++i) steps = absl::StrCat("[parallel: [", steps, "]]");
  return absl::StrReplaceAll(kRules, {{"$FORMULA", formula}, {"$STEPS", steps}});
}

void RunWithStack(size_t bytes, std::function<void()> work) {
  pthread_attr_t attributes;
  ASSERT_EQ(pthread_attr_init(&attributes), 0);
  ASSERT_EQ(pthread_attr_setstacksize(&attributes, bytes), 0);
  const auto start = [](void* argument) -> void* {
    (*static_cast<std::function<void()>*>(argument))();
    return nullptr;
  };
  pthread_t thread = {};
  ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(SmallStack, RulesThatLoopAreUndoneAndTheGameGoesOn) {
  LibraryRig rig;
  ASSERT_EQ(rig.Publish(BundleOf("game", Rules())), ARBITER_OK) << rig.error();
  rig.Call("create_world { world: 'w' pack: 'game' }");
  rig.Run("w", "spawn { entity: 'a' archetype: 'Mage' }");

  RunWithStack(size_t{1} << 20U, [&] {
    for (const char* command :
         {"send { event: 'Event.Echo' target: 'a' }", "send { event: 'Event.Nest' target: 'a' }",
          "apply { effect: 'Again' target: 'a' }"}) {
      const v1::SessionResponse reply =
          rig.Call(absl::StrCat("execute { world: 'w' command { ", command, " } }"));
      EXPECT_THAT(reply.DebugString(),
                  testing::AllOf(testing::HasSubstr("REASON_BUDGET_EXCEEDED"),
                                 testing::HasSubstr("the stack of this thread")))
          << command;
    }
    EXPECT_EQ(rig.Number("w", "a.Hits"), 0);
    rig.Run("w", "send { event: 'Event.Count' target: 'a' }");
    EXPECT_EQ(rig.Number("w", "a.Hits"), 10);
  });
}

}  // namespace
}  // namespace arbiter::test
