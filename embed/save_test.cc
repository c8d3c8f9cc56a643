#include <chrono>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "arbiter/internal/save.pb.h"
#include "common/testing/protos.h"
#include "embed/save_file.h"
#include "embed/testing/rig.h"
#include "engine/host/sealed_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::test {
namespace {

using std::chrono::seconds;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kRules = R"(
attribute_sets:
  Life: {Health: 100, Secret: {base: 7, visible_to: owner}}
effects:
  Burn: {duration: 10s, period: 1s, modifiers: [{attribute: Health, value: -1}]}
abilities:
  Channel: {steps: [wait: 5s, apply: Burn]}
archetypes:
  Mage: {attribute_sets: [Life], abilities: [Channel]}
)";

class SaveTest : public testing::Test {
 protected:
  SaveTest() {
    EXPECT_EQ(rig_.Publish(BundleOf("game", kRules)), ARBITER_OK) << rig_.error();
    rig_.Call("create_world { world: 'w' pack: 'game' }");
    rig_.Run("w", "spawn { entity: 'red' archetype: 'Mage' }");
  }

  static std::string WithHealth(int health) {
    return BundleOf(
        "game", absl::StrReplaceAll(kRules, {{"Health: 100", absl::StrCat("Health: ", health)}}));
  }

  LibraryRig rig_;
};

TEST_F(SaveTest, AnotherBackendGoesOnWithRequestsKeysCharactersReceiptsAndBans) {
  constexpr std::string_view kKeyed =
      "execute { world: 'w' key: 'k' command { activate { entity: 'red' ability: 'Channel' } } }";
  constexpr std::string_view kPaid =
      "execute { character: 'hero' receipt: 'r' command { set { attribute: 'Health' base: 9 } } }";
  const std::string request = rig_.Call(kKeyed).execute().outcome().request_id();
  rig_.Call("create_character { pack: 'game' spawn { entity: 'hero' archetype: 'Mage' } }");
  rig_.Call(kPaid);
  rig_.Run("home:hero", "transfer { entity: 'hero' to: 'w' }");
  rig_.Call("ban_subject { subject: 'eve' }");

  LibraryRig later(LibraryRig::kStart + seconds(20));
  ASSERT_EQ(later.Load(rig_.Save()), ARBITER_OK) << later.error();
  rig_.Tick(seconds(20));
  EXPECT_LT(later.Number("w", "red.Health"), 100);
  EXPECT_EQ(later.Number("w", "red.Health"), rig_.Number("w", "red.Health"));
  EXPECT_THAT(later.Call(absl::StrCat("get_request { world: 'w' request_id: '", request, "' }")),
              Has("get_request { outcome { completion { ending: ENDING_COMPLETED } } }"));
  EXPECT_TRUE(later.Call(kKeyed).execute().outcome().repeat());
  EXPECT_TRUE(later.Call(kPaid).execute().outcome().repeat());
  EXPECT_THAT(later.Call("locate_entity { entity: 'hero' }"), Has("locate_entity { world: 'w' }"));
  EXPECT_THAT(later.Call("list_bans {}"), Has("list_bans { bans { subject: 'eve' } }"));
}

TEST_F(SaveTest, ASaveBetweenAnyTwoStepsOfAMoveHasTheCharacterOnce) {
  rig_.Call("create_character { pack: 'game' spawn { entity: 'hero' archetype: 'Mage' } }");
  const ArbiterSession server = rig_.Open("server", "game");
  rig_.Send(server, "id: 1 execute { character: 'hero' command { transfer { to: 'w' } } }");
  int in_transit = 0;
  while (rig_.Receive(server).empty()) {
    rig_.Tick(Micros(0), /*budget=*/Micros(1));
    LibraryRig later;
    const std::string save = rig_.Save();
    const internal::SavedStore saved = embed::ReadSave(save).value();
    for (const auto& [id, world] : saved.worlds())
      in_transit += static_cast<int>(world.moves().size());
    ASSERT_EQ(later.Load(save), ARBITER_OK) << later.error();
    for (int i = 0; i < 30; ++i) later.Tick(seconds(1));
    int found = 0;
    for (const std::string_view world : {"w", "home:hero"})
      found += later.Call(absl::StrCat("get_entity { entity: 'hero' world: '", world, "' }"))
                       .has_get_entity()
                   ? 1
                   : 0;
    ASSERT_EQ(found, 1);
  }
  EXPECT_GT(in_transit, 0);
}

TEST_F(SaveTest, LoadingEndsSessionsAndTakesTheStateBack) {
  const std::string save = rig_.Save();
  rig_.Run("w", "set { entity: 'red' attribute: 'Health' base: 1 }");
  const ArbiterSession server = rig_.Open("server", "game");
  rig_.Send(server, "id: 1 execute { world: 'w' command { despawn { entity: 'red' } } }");
  ASSERT_EQ(rig_.Load(save), ARBITER_OK);
  EXPECT_THAT(rig_.Receive(server), ElementsAre(Has("error { code: 14 }")));
  EXPECT_EQ(rig_.Send(server, "id: 2 list_bans {}"), ARBITER_ENDED);
  EXPECT_EQ(rig_.Number("w", "red.Health"), 100);
}

TEST_F(SaveTest, AWorldKeepsItsPackUntilItIsUpgradedToTheOneThatTheGameNowShips) {
  LibraryRig patched;
  patched.Publish(WithHealth(250));
  ASSERT_EQ(patched.Load(rig_.Save()), ARBITER_OK);
  patched.Run("w", "spawn { entity: 'old' archetype: 'Mage' }");
  EXPECT_TRUE(patched.Call("upgrade_world { world: 'w' pack: 'game' }").has_upgrade_world());
  patched.Run("w", "spawn { entity: 'new' archetype: 'Mage' }");
  EXPECT_EQ(patched.Number("w", "old.Health"), 100);
  EXPECT_EQ(patched.Number("w", "new.Health"), 250);
}

TEST_F(SaveTest, ItKeepsNeitherPacksThatNothingUsesNorDeletedWorlds) {
  for (int health = 1; health <= 5; ++health) {
    rig_.Publish(WithHealth(health));
    rig_.Call("upgrade_world { world: 'w' pack: 'game' }");
  }
  rig_.Call("create_world { world: 'brief' pack: 'game' }");
  rig_.Call("delete_world { world: 'brief' }");
  const internal::SavedStore saved = embed::ReadSave(rig_.Save()).value();
  EXPECT_EQ(saved.packs_size(), 2);  // The world's, and the one that it can roll back to.
  EXPECT_EQ(saved.worlds_size(), 1);
}

TEST_F(SaveTest, ADamagedSaveIsRefusedAndChangesNothing) {
  const std::string save = rig_.Save();
  rig_.Run("w", "set { entity: 'red' attribute: 'Health' base: 1 }");
  const ArbiterSession server = rig_.Open("server", "game");
  const auto fault = [&](std::string_view bytes) {
    return rig_.Load(bytes) == ARBITER_INVALID_ARGUMENT ? rig_.error() : "no fault";
  };
  for (size_t at = 0; at < save.size(); ++at) {
    std::string changed = save;
    changed[at] = static_cast<char>(changed[at] ^ 1);
    ASSERT_THAT(fault(changed), testing::StartsWith("save: "));
    ASSERT_THAT(fault(save.substr(0, at)), testing::StartsWith("save: "));
  }
  EXPECT_THAT(fault(absl::StrReplaceAll(save, {{"\n", "\r\n"}})), HasSubstr("copy it as binary"));
  EXPECT_THAT(fault(save + "old"), HasSubstr("3 more bytes after its end"));
  EXPECT_THAT(fault(engine::Seal(engine::kSaveFile,
                                 Parse<internal::SaveFile>("format: 99").SerializeAsString())),
              HasSubstr("has format 99"));

  internal::SavedStore unsound = embed::ReadSave(save).value();
  unsound.mutable_worlds()->at("w").mutable_entities()->begin()->second = "nonsense";
  EXPECT_THAT(fault(embed::WriteSave(unsound).value()),
              HasSubstr(R"(the world "w" does not load)"));

  EXPECT_EQ(rig_.Send(server, "id: 1 get_world { world: 'w' }"), ARBITER_OK);
  EXPECT_EQ(rig_.Number("w", "red.Health"), 1);
}

TEST_F(SaveTest, ABufferThatIsTooSmallIsLeftAloneAndALaterSaveIsNotStale) {
  std::string buffer(10, 'x');
  size_t size = 0;
  EXPECT_EQ(arbiter_save(rig_.get(), buffer.data(), buffer.size(), &size), ARBITER_TOO_SMALL);
  EXPECT_EQ(buffer, "xxxxxxxxxx");
  EXPECT_GT(size, 10);
  rig_.Run("w", "set { entity: 'red' attribute: 'Health' base: 1 }");
  ASSERT_EQ(rig_.Load(rig_.Save()), ARBITER_OK);
  EXPECT_EQ(rig_.Number("w", "red.Health"), 1);
}

}  // namespace
}  // namespace arbiter::test
