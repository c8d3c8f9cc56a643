// Opens what an earlier build stored. docs/reference/development.md says how a dump is made.

#include <array>
#include <filesystem>
#include <regex>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "embed/testing/rig.h"
#include "engine/host/archive_file.h"
#include "engine/testing/tangled_pack.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/store/store.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

// Leaves abilities in the middle of waits, loops, races and montages, beside effects of every kind.
// A dump holds the result, so these change only with the dump.
constexpr auto kHistory = std::to_array<std::string_view>({
    "spawn { entity: 'a' archetype: 'Fighter' player: 'ann' team { value: 1 } position {} }",
    "spawn { entity: 'b' archetype: 'Fighter' position { x: 3 } facing { x: -1 } }",
    "spawn { entity: 'c' archetype: 'Fighter' position { y: 4 } visible_to: VISIBILITY_OWNER }",
    "spawn { entity: 'mind' player: 'bob' replication: REPLICATION_MIXED }",
    "spawn { entity: 'body' position { x: 50 } }",
    "possess { entity: 'mind' avatar: 'body' }",
    "add_items { entity: 'a' item: 'Coin' count { value: 7 } }",
    "move_items { entity: 'a' item: 'Sling' to_container: 'Hand' }",
    "edit_item { entity: 'a' item: 'Sling' variables { key: 'wear' value: 3 } }",
    "set_container { entity: 'a' container: 'Bag' slots { value: 1 } open { value: false } }",
    "apply { effect: 'Shield' target: 'c' }",
    "apply { effect: 'Presence' target: 'a' }",
    "apply { effect: 'Giant' source: 'a' target: 'b' level { value: 2 } }",
    "apply { effect: 'Poison' source: 'a' target: 'b' stacks: 2 }",
    "advance_clock { clock: 'Turn' }",
    "modify { entity: 'c' offline { value: true } }",
    "activate { entity: 'b' ability: 'Sting' targets: 'a' }",
    "input { entity: 'a' input: 'Input.Fire' targets: 'b' }",
    "advance { by { nanos: 450000000 } }",
    "activate { entity: 'b' ability: 'Sting' targets: 'a' }",
    "activate { entity: 'a' ability: 'Slash' targets: 'b' }",
    "activate { entity: 'a' ability: 'Frost' targets: 'b' }",
    "trace { count: 500 }",
    "advance { by { nanos: 50000000 } }",
});

// Each world gives the IDs of instances its own first half.
std::string WithoutOrigins(const std::string& text) {
  return std::regex_replace(text, std::regex("\"[0-9a-f]{16}-"), "\"");
}

class Stack {
 public:
  explicit Stack(std::string_view dump) : resolver_(Service::Resolver(Restored(redis_, dump))) {}

  const Caller& admin() const { return admin_; }
  const std::string& address() const { return gateway_.address(); }
  std::string Dump() const { return redis_.Dump(); }

  void Do(std::string_view world, std::string_view command) const {
    const v1::Outcome outcome = admin_.Execute(world, command).value();
    EXPECT_TRUE(outcome.accepted()) << command << ": " << outcome.refusal().message();
  }

  void PlayHistory(std::string_view world) const {
    admin_
        .Call(&Stub::CreateWorld,
              absl::StrCat("world: '", world,
                           "' pack: 'tangled' experience: 'Armed' "
                           "clock: CLOCK_MANUAL seed { value: 7 } date { seconds: 978307200 }"))
        .value();
    for (const std::string_view command : kHistory) Do(world, command);
  }

  // Leaves a recorded world in real time, with one entity parked and one on its way to no world.
  void PlayMoves() const {
    admin_.Call(&Stub::CreateWorld, "world: 'gate' pack: 'tangled' record: true").value();
    for (const char* entity : {"sleeper", "walker"}) {
      Do("gate", absl::StrCat("spawn { entity: '", entity, "' archetype: 'Fighter' position {} }"));
      Do("gate",
         absl::StrCat("add_items { entity: '", entity, "' item: 'Coin' count { value: 9 } }"));
    }
    Do("gate", "park { entity: 'sleeper' }");
    CHECK(Eventually([&] { return redis_.Key("*:moving").empty(); }));
    redis_.Command({"SET",
                    absl::StrCat("arbiter:{", store::PartitionOf("jammed", 64), "}:world:jammed"),
                    "not a hash"});
    Do("gate", "transfer { entity: 'walker' to: 'jammed' }");
  }

  std::string State(std::string_view world) const {
    return WithoutOrigins(
        Text(admin_.Call(&Stub::ListEntities, absl::StrCat("world: '", world, "'")).value()));
  }

 private:
  static RedisServer& Restored(RedisServer& redis, std::string_view dump) {
    redis.Restore(dump);
    return redis;
  }

  RedisServer redis_;
  Service resolver_;
  Service gateway_ = Service::Gateway(redis_, resolver_.address());
  Caller admin_{gateway_.address(), Token("admin")};
};

void ExpectMovesGoOn(const Stack& stack) {
  EXPECT_THAT(stack.admin().Call(&Stub::LocateEntity, "entity: 'sleeper'").value(),
              Has("state: STATE_PARKED"));
  stack.Do("home:sleeper", "transfer { entity: 'sleeper' to: 'gate' }");
  for (const std::string entity : {"sleeper", "walker"}) {
    ASSERT_TRUE(Eventually([&] {
      return stack.admin().Call(&Stub::GetEntity, "world: 'gate' entity: '" + entity + "'").ok();
    }));
    EXPECT_EQ(stack.admin().Number("gate", entity + ".items(Coin)"), 9);
  }
  const std::filesystem::path folder = NewFolder();
  OutputOf({"ARBITER_TOKEN=" + Token("admin"), "arbiter", "world", "export", "gate", "gate",
            "--journal", "--server", stack.address()},
           folder);
  EXPECT_THAT(RunToEnd({"arbiter", "replay", "gate"}, folder), testing::Field(&Finished::code, 0));
}

// The stored world must be, and go on as, one that has just been played with the stored pack.
void ExpectWhole(std::string_view dump, double max_health = 165) {
  const Stack stack(dump);
  EXPECT_THAT(stack.admin().Call(&Stub::ListWorlds, "with_homes: true").value().worlds(),
              testing::ElementsAre("gate", "home:sleeper", "stored"));
  ExpectMovesGoOn(stack);
  for (const std::string world : {"gate", "home:sleeper"}) {
    const std::string file = stack.admin().Call(&Stub::Export, "world: '" + world + "'")->archive();
    std::string_view bytes = file;
    EXPECT_NE(engine::ReadArchive(bytes)->header().counters().roll_key(), "") << world;
  }
  EXPECT_EQ(stack.admin().Number("stored", "a.items(Coin)"), 7);
  EXPECT_EQ(stack.admin().Number("stored", "a.item_variable(Sling, wear)"), 3);
  EXPECT_EQ(stack.admin().Number("stored", "b.stacks(Giant)"), 1);
  EXPECT_EQ(stack.admin().Number("stored", "b.MaxHealth"), max_health);
  stack.PlayHistory("fresh");
  EXPECT_EQ(stack.State("stored"), stack.State("fresh"));

  Watcher watcher(stack.admin(), "worlds: 'stored'");
  watcher.Next();
  for (int i = 0; i < 12; ++i) {
    for (const char* world : {"stored", "fresh"}) {
      stack.Do(world, "advance { by { nanos: 400000000 } }");
      stack.Do(world, "advance_clock { clock: 'Turn' }");
      stack.Do(world, "apply { effect: 'Shield' target: 'c' }");
    }
    ASSERT_EQ(stack.State("stored"), stack.State("fresh")) << i;
  }
  // Frost was waiting when the dump was made, and its request still completes.
  std::string frost;
  watcher.Until([&](const v1::Event& event) {
    if (event.ability_ended().ability() == "Frost") frost = event.request_id();
    return !frost.empty() && event.request_id() == frost && event.has_completion();
  });
  EXPECT_THAT(
      stack.admin().Call(&Stub::GetRequest, "world: 'stored' request_id: '" + frost + "'").value(),
      Has("outcome { accepted: true completion { ending: ENDING_COMPLETED } }"));
}

TEST(StoredFormat, EveryCheckedInDumpOpensWhole) {
  int dumps = 0;
  for (const auto& file : std::filesystem::directory_iterator(SourcePath("tests/dumps"))) {
    if (file.is_directory()) continue;
    SCOPED_TRACE(file.path().filename().string());
    ExpectWhole(ReadFile(file.path()), file.path().stem() == "format-1" ? 150 : 165);
    ++dumps;
  }
  EXPECT_GT(dumps, 0);
}

TEST(StoredFormat, ANewDumpOpensWhole) {
  const Stack stack("");
  auto publish = Parse<v1::PublishPackRequest>("name: 'tangled' files { path: 'pack.yaml' }");
  publish.mutable_files(0)->set_text(kTangledPack);
  stack.admin().Call(&Stub::PublishPack, Text(publish)).value();
  stack.PlayHistory("stored");
  stack.PlayMoves();
  const std::string dump = stack.Dump();
  WriteFile(std::filesystem::path(Variable("TEST_UNDECLARED_OUTPUTS_DIR")) / "dump.tsv", dump);
  ExpectWhole(dump);
}

// A save has its pack, so a world that is freshly played has the same rules.
void PlayHistory(LibraryRig& rig, std::string_view world) {
  rig.Call(absl::StrCat("create_world { world: '", world,
                        "' pack: 'tangled' experience: 'Armed' clock: CLOCK_MANUAL seed { value: 7 "
                        "} date { seconds: 978307200 } }"));
  for (const std::string_view command : kHistory) rig.Run(world, command);
}

void ExpectWholeSave(std::string_view save) {
  LibraryRig rig;
  ASSERT_EQ(rig.Load(save), ARBITER_OK) << rig.error();
  rig.Run("home:sleeper", "transfer { entity: 'sleeper' to: 'gate' }");
  EXPECT_EQ(rig.Number("gate", "sleeper.items(Coin)"), 9);
  EXPECT_THAT(rig.Call("list_bans {}"), Has("list_bans { bans { subject: 'eve' } }"));

  PlayHistory(rig, "fresh");
  const auto state = [&](std::string_view world) {
    return WithoutOrigins(Text(rig.Call(absl::StrCat("list_entities { world: '", world, "' }"))));
  };
  for (int i = 0; i < 12; ++i) {
    ASSERT_EQ(state("stored"), state("fresh")) << i;
    for (const char* world : {"stored", "fresh"})
      rig.Run(world, "advance { by { nanos: 400000000 } }");
  }
  EXPECT_EQ(rig.Number("stored", "a.item_variable(Sling, wear)"), 3);
}

TEST(StoredFormat, EveryCheckedInSaveOpensWhole) {
  int saves = 0;
  for (const auto& file : std::filesystem::directory_iterator(SourcePath("tests/dumps/saves"))) {
    SCOPED_TRACE(file.path().filename().string());
    ExpectWholeSave(ReadFile(file.path()));
    ++saves;
  }
  EXPECT_GT(saves, 0);
}

TEST(StoredFormat, ANewSaveOpensWhole) {
  LibraryRig rig;
  rig.Publish(BundleOf("tangled", kTangledPack));
  PlayHistory(rig, "stored");
  rig.Call("create_world { world: 'gate' pack: 'tangled' record: true }");
  rig.Run("gate", "spawn { entity: 'sleeper' archetype: 'Fighter' position {} }");
  rig.Run("gate", "add_items { entity: 'sleeper' item: 'Coin' count { value: 9 } }");
  rig.Run("gate", "park { entity: 'sleeper' }");
  rig.Call("ban_subject { subject: 'eve' }");
  const std::string save = rig.Save();
  WriteFile(std::filesystem::path(Variable("TEST_UNDECLARED_OUTPUTS_DIR")) / "dump.save", save);
  ExpectWholeSave(save);
}

}  // namespace
}  // namespace arbiter::test
