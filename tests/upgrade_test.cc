// A live arena is patched and rolled back, as docs/operate/upgrades.md describes.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/testing/protos.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

using absl::StatusCode;
using testing::Contains;

class UpgradeTest : public testing::Test {
 protected:
  UpgradeTest() {
    admin_.CreateArena("w", v1::CLOCK_MANUAL);
    admin_.Execute("w", "modify { entity: 'hero' player { value: 'ann' } }").value();
  }

  std::string Publish(std::string_view name,
                      const std::vector<std::pair<std::string, std::string>>& edits,
                      std::string_view more = "") {
    auto request = Parse<v1::PublishPackRequest>(
        absl::StrCat("name: '", name, "' files { path: 'pack.yaml' }"));
    request.mutable_files(0)->set_text(absl::StrCat(
        absl::StrReplaceAll(ReadFile(SourcePath("examples/arena/pack.yaml")), edits), more));
    return admin_.Call(&Stub::PublishPack, Text(request)).value().pack_id();
  }
  absl::StatusOr<v1::UpgradeWorldResponse> Upgrade(std::string_view pack,
                                                   std::string_view more = "") {
    return admin_.Call(&Stub::UpgradeWorld, absl::StrCat("world: 'w' pack: '", pack, "' ", more));
  }
  v1::Outcome Advance(int milliseconds) {
    return admin_
        .Execute("w", absl::StrCat("advance { by { seconds: ", milliseconds / 1000,
                                   " nanos: ", milliseconds % 1000 * 1'000'000, " } }"))
        .value();
  }
  double Number(std::string_view formula) { return admin_.Number("w", formula); }

  std::filesystem::path data_ = NewFolder();
  Service up_ = Service::Up(data_);
  Caller admin_{up_.address(), Token("admin", data_)};
};

TEST_F(UpgradeTest, ABurnAndACastGoOnThroughAnUpgradeAndARollback) {
  const std::string patch = Publish(
      "patch",
      {{"  Burn:\n", "  Scorch:\n"},
       {"spec(Burn)", "spec(Scorch)"},
       {"{attribute: Damage, value: 10}", "{attribute: Damage, value: 25}"},
       {"value: source.base.SkillAttackRate *", "value: 0.4 * source.base.SkillAttackRate *"},
       {"wait: 600ms", "wait: 1600ms"}},
      "upgrade: {renamed: {effects: {Burn: Scorch}}}\n");
  Watcher watcher(admin_, "worlds: 'w'");
  const std::string shipped = watcher.Next().snapshot().world().pack_id();
  admin_.Execute("w", "apply { effect: 'Burn' target: 'orc' }").value();
  Advance(1200);
  const v1::Outcome cast = admin_.Execute("w", kSkill).value();
  Advance(200);

  const v1::UpgradeWorldResponse tried = Upgrade("patch", "dry_run: true").value();
  EXPECT_EQ(tried.world().pack_id(), shipped);
  EXPECT_THAT(
      tried.changes(),
      testing::ElementsAre(
          Has(R"(text: 'a run of "Skill" goes on in the other pack\'s steps' entity: 'hero')"),
          Has(R"(text: 'effect "Burn" becomes "Scorch"' count: 1 entity: 'orc')")));
  EXPECT_THAT(Upgrade("patch").value().world(),
              Has("pack_id: '" + patch + "' previous_pack_id: '" + shipped + "'"));
  EXPECT_EQ(Number("orc.remaining(Scorch)"), 1.6);
  // The cast hits at 1.6 s for the new 45, and then waits the new 1.6 s. The burn ticks at 2 s for
  // the new 25.
  Advance(700);
  EXPECT_EQ(Number("orc.Health"), 200 - 10 - 45 - 25);

  EXPECT_THAT(Upgrade(shipped), Succeeds());
  Advance(1000);
  EXPECT_EQ(Number("orc.Health"), 120 - 10);
  EXPECT_EQ(Number("hero.running(Skill) + orc.stacks(Burn)"), 1);
  Advance(100);

  const std::vector<v1::Event> events = watcher.UntilCompletionOf(cast);
  EXPECT_THAT(events, Contains(Has("time_us: 3200000 request_id: '" + cast.request_id() +
                                   "' completion { ending: ENDING_COMPLETED }")));
  EXPECT_THAT(events, testing::IsSupersetOf({Has("pack_changed: '" + patch + "'"),
                                             Has("pack_changed: '" + shipped + "'")}));
  EXPECT_THAT(
      events,
      Contains(Has(
          "entity: 'orc' entered { effects { effect: 'Mortal' } effects { effect: 'Scorch' } }")));
  EXPECT_EQ(up_.Metric("arbiter_world_upgrades_total"), 2);
}

TEST_F(UpgradeTest, AWorldFollowsTheLastNameThatItWasGiven) {
  const auto name = [&] { return admin_.Call(&Stub::GetWorld, "world: 'w'")->world().pack_name(); };
  Publish("alias", {});
  const std::string patch = Publish("patch", {{"wait: 600ms", "wait: 700ms"}});
  EXPECT_EQ(name(), "arena");
  Upgrade("alias", "dry_run: true").value();
  EXPECT_EQ(name(), "arena");
  Upgrade("alias").value();
  EXPECT_EQ(name(), "alias");
  Upgrade(patch).value();
  EXPECT_EQ(name(), "alias");
}

TEST_F(UpgradeTest, TwoPublishedPacksAreComparedAndOneIsOutlined) {
  Publish("patch", {{"{attribute: Damage, value: 10}", "{attribute: Damage, value: 25}"}},
          "tables: {Prices: {columns: {Name: text, Cost: number}, key: Name, rows: [{Name: Hat, "
          "Cost: 3}]}}\n");
  const v1::DiffPacksResponse diff =
      admin_.Call(&Stub::DiffPacks, "before: 'arena' after: 'patch'").value();
  EXPECT_THAT(diff.differences(),
              testing::ElementsAre(Has("kind: KIND_CHANGED path: 'effects.Burn.modifiers[0].value' "
                                       "before: '10' after: '25'"),
                                   Has("kind: KIND_ADDED path: 'tables.Prices'")));
  EXPECT_THAT(admin_.Call(&Stub::DiffPacks, "before: 'arena' after: 'none'"),
              FailsWith(StatusCode::kNotFound, "none"));

  const v1::PackOutline outline =
      admin_.Call(&Stub::GetPack, "pack: 'patch' with_outline: true")->outline();
  EXPECT_THAT(outline.definitions(),
              testing::IsSupersetOf({Has("kind: 'attribute' name: 'Health' file: 'pack.yaml'"),
                                     Has("kind: 'effect' name: 'Burn'"),
                                     Has("kind: 'tag' name: 'State.Dead'")}));
  EXPECT_THAT(outline.tables(),
              testing::ElementsAre(
                  Has("name: 'Prices' columns: ['Name', 'Cost'] rows { cells: ['Hat', '3'] }")));
}

TEST_F(UpgradeTest, ACastThatCannotGoOnBlocksItUnlessThePackLetsItBeCancelled) {
  const std::pair<std::string, std::string> edit = {"      - wait: 600ms\n", ""};
  Publish("strict", {edit});
  Publish("lenient", {edit}, "upgrade: {drop: {runs: [Skill]}}\n");
  Watcher watcher(admin_, "worlds: 'w'");
  watcher.Next();
  const v1::Outcome cast = admin_.Execute("w", kSkill).value();

  EXPECT_THAT(Upgrade("strict", "dry_run: true").value().losses(),
              testing::ElementsAre(Has("entity: 'hero'")));
  EXPECT_THAT(Upgrade("strict"), FailsWith(StatusCode::kFailedPrecondition,
                                           "\"hero\": a run of \"Skill\" cannot go on"));
  EXPECT_EQ(Number("hero.running(Skill)"), 1);
  EXPECT_THAT(Upgrade("lenient"), Succeeds());
  EXPECT_THAT(watcher.UntilCompletionOf(cast),
              testing::Contains(Has("completion { ending: ENDING_CANCELLED }")));
  EXPECT_EQ(Number("hero.count(State.Casting)"), 0);
  EXPECT_THAT(Upgrade("nothing"), FailsWith(StatusCode::kNotFound, "nothing is published"));
}

TEST_F(UpgradeTest, APlayerSeesWhatTheNewPackShowsAndNoMore) {
  Publish("secret",
          {{"    AttackRate: 30\n", "    Force: {base: 30, visible_to: server}\n"},
           {"source.AttackRate", "source.Force"},
           {"attribute: AttackRate", "attribute: Force"}},
          "upgrade: {renamed: {attributes: {AttackRate: Force}}}\n");
  const Caller ann(up_.address(), PlayerToken("ann", data_));
  Watcher watcher(ann, "worlds: 'w'");
  EXPECT_THAT(Text(watcher.Next()), testing::HasSubstr("AttackRate"));
  ASSERT_THAT(Upgrade("secret"), Succeeds());
  admin_.Execute("w", "set { entity: 'orc' attribute: 'Force' base: 1 }").value();
  admin_.Execute("w", "despawn { entity: 'orc' }").value();

  const std::vector<v1::Event> events = watcher.Until(&v1::Event::has_despawned);
  EXPECT_THAT(events, Contains(Has("entered {}")).Times(2));
  for (const v1::Event& event : events)
    EXPECT_THAT(Text(event), testing::Not(testing::ContainsRegex("Force|\"AttackRate")));
}

}  // namespace

}  // namespace arbiter::test
