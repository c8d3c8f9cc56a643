// What watchers are told of items. The rules themselves are in tests/scenarios.

#include <string>
#include <string_view>

#include "common/testing/protos.h"
#include "engine/testing/test_world.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

using test::Has;

constexpr std::string_view kPack = R"yaml(
tags: [Blade]
items:
  Coin: {stack: 10, weight: 1}
  Blade: {tags: [Blade], variables: {mark: 0}, equipped: [Armed]}
containers:
  Bag: {slots: 4, max_weight: 25}
  Hand: {slots: 1, equips: true, accepts: [Blade]}
  RequestIndex: {slots: 1, visible_to: server}
ability_sets: {Armed: {tags: [Blade]}}
archetypes:
  Hero: {containers: [Bag, Hand], items: [{item: Coin, count: 15}, Blade]}
)yaml";

class ItemEventsTest : public testing::Test {
 protected:
  ItemEventsTest() { world_.Run("spawn { entity: 'a' archetype: 'Hero' }"); }

  uint64_t HandleAt(const std::string& container, uint32_t slot) const {
    return world_.Entities().at("a").containers().at(container).stacks().at(slot).handle();
  }

  test::TestWorld world_{kPack};
};

TEST_F(ItemEventsTest, OneChangedSlotIsOneEvent) {
  EXPECT_THAT(world_.Run("add_items { entity: 'a' item: 'Coin' count { value: 2 } }"),
              testing::ElementsAre(Has("item_changed { container: 'Bag' slot: 1 stack { item: "
                                       "'Coin' count: 7 limit: 10 weight: 1 } }"),
                                   Has("completion {}")));
  EXPECT_THAT(
      world_.Run("move_items { entity: 'a' container: 'Bag' slot { value: 1 } to_container: 'Bag' "
                 "to_slot { value: 3 } }"),
      testing::ElementsAre(Has("item_removed { slot: 1 stack { count: 7 } }"),
                           Has("item_added { slot: 3 stack { count: 7 } }"), Has("completion {}")));
  EXPECT_THAT(
      world_.Run("set_container { entity: 'a' container: 'Bag' slots { value: 1 } }"),
      testing::ElementsAre(Has("container_changed { container: 'Bag' slots: 1 max_weight: 25 }"),
                           Has("completion {}")));
}

TEST_F(ItemEventsTest, ARemainderAndARefusalAreBothEvents) {
  EXPECT_THAT(world_.Run("add_items { entity: 'a' item: 'Coin' count { value: 13 } }"),
              testing::Contains(Has("entity: 'a' items_rejected { item: 'Coin' count: 3 refusal { "
                                    "reason: REASON_NO_ROOM } }")));
  EXPECT_THAT(
      world_.Run("remove_items { entity: 'a' item: 'Coin' count { value: 99 } }"),
      testing::ElementsAre(
          Has("items_rejected { item: 'Coin' count: 99 refusal { reason: REASON_MISSING_ITEMS } }"),
          Has("completion { ending: ENDING_REFUSED }")));
}

TEST_F(ItemEventsTest, ARejectionTellsAMissingSlotFromAFullOne) {
  const auto why = [&](const std::string& slot) {
    return world_
        .Run("add_items { entity: 'a' item: 'Coin' container: 'Bag' slot { value: " + slot + " } }")
        .at(0)
        .items_rejected()
        .refusal()
        .message();
  };
  EXPECT_EQ(why("0"), "\"a\" has no room for 1 Coin");
  EXPECT_EQ(why("4"), "\"a\" has no slot 4 there for 1 Coin");
}

TEST_F(ItemEventsTest, ARejectionNamesNothingInAContainerOfTheServers) {
  world_.Run("set_container { entity: 'a' container: 'RequestIndex' }");
  for (const std::string command : {"add_items", "remove_items"}) {
    const v1::Event event =
        world_
            .Run(command +
                 " { entity: 'a' container: 'RequestIndex' item: 'Coin' count { value: 13 } }")
            .at(0);
    ASSERT_TRUE(event.has_items_rejected());
    EXPECT_EQ(event.items_rejected().item(), "");
    EXPECT_EQ(event.items_rejected().count(), 0);
  }
}

TEST_F(ItemEventsTest, AWholeStackKeepsItsHandleAndAPartGetsANewOne) {
  const uint64_t blade = HandleAt("Bag", 2);
  const uint64_t coins = HandleAt("Bag", 0);
  world_.Run("move_items { entity: 'a' item: 'Blade' to_container: 'Hand' }");
  world_.Run(
      "move_items { entity: 'a' item: 'Coin' count { value: 4 } to_container: 'Bag' to_slot { "
      "value: 3 } }");
  EXPECT_EQ(HandleAt("Hand", 0), blade);
  EXPECT_EQ(HandleAt("Bag", 0), coins);
  EXPECT_GT(HandleAt("Bag", 3), blade);
}

}  // namespace
}  // namespace arbiter::engine
