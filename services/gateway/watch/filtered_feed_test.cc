// Random play in a world full of secrets, with watchers that come and go. The model is a viewer
// that is made afresh from the engine's own state.

#include "services/gateway/watch/filtered_feed.h"

#include <initializer_list>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/testing/protos.h"
#include "engine/host/records.h"
#include "engine/testing/test_world.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "protocol/entity_events.h"
#include "services/testing/gateway_rig.h"

namespace arbiter::gateway {
namespace {

using test::Parse;
using test::Text;
using Entities = absl::btree_map<std::string, v1::Entity>;

// No player may ever hear a word with `Secret` in it.
constexpr std::string_view kPack = R"yaml(
tags: [Cue.Glow, Cue.Bang, State.Marked, Event.Secret]
attribute_sets:
  Stats:
    Health: 100
    Mana: {base: 100, visible_to: owner}
    SecretLuck: {base: 1, visible_to: server}
properties:
  Rival: entity
  Payload: spec
  Hand: {type: number, visible_to: owner}
  SecretPlan: {type: number, visible_to: server}
effects:
  Mark:
    duration: 3s
    stacking: {}
    grants_tags: [State.Marked]
    grants_abilities: [{ability: Cast, source_object: source}]
    modifiers: [{attribute: Mana, value: 5}, {attribute: SecretLuck, value: 1}]
    cues: [Cue.Glow]
abilities:
  Cast:
    cost: {Mana: 1}
    steps:
      - make_spec: {effect: Mark, as: mark}
      - modify: {entity: target, properties: {Rival: self, Payload: mark, Hand: now, SecretPlan: now}}
      - send: {event: Event.Secret}
      - wait: 1s
      - cue: {tag: Cue.Bang, at: target, actors: "list(self, target)"}
      - change: {attribute: Health, by: -1, of: target}
  Scheme: {execution: server_only, steps: [wait: 2s]}
items: {Coin: {stack: 9}, SecretKey: {}}
containers:
  Box: 2
  Purse: {slots: 2, visible_to: owner}
  SecretVault: {slots: 2, visible_to: server}
archetypes:
  Unit: {containers: [Box, Purse, SecretVault], items: [{item: SecretKey, container: SecretVault}], attribute_sets: [Stats], abilities: [Cast, Scheme]}
)yaml";

constexpr std::string_view kSecrets = R"pb(
  fields { key: "Mana" value: VISIBILITY_OWNER }
  fields { key: "Hand" value: VISIBILITY_OWNER }
  fields { key: "SecretLuck" value: VISIBILITY_SERVER }
  fields { key: "SecretPlan" value: VISIBILITY_SERVER }
  abilities: "Scheme"
  containers { key: "Purse" value: VISIBILITY_OWNER }
  containers { key: "SecretVault" value: VISIBILITY_SERVER }
)pb";

std::string Text(const Entities& entities) {
  return absl::StrJoin(entities, "\n",
                       [](std::string* out, const auto& entry) { *out += Text(entry.second); });
}

struct Client {
  auth::Caller caller;
  v1::WatchRequest request;
  std::shared_ptr<Watch> watch;
  std::string cursor;
  Entities replica;
  int snapshots = 0;
  std::string heard;

  void Hear(const v1::WatchResponse& message) {
    heard += Text(message);
    cursor = message.cursor();
    if (message.has_snapshot()) {
      ++snapshots;
      replica.clear();
    }
    for (const v1::Entity& entity : message.snapshot().entities()) replica[entity.id()] = entity;
    for (const v1::Event& event : message.events()) {
      if (event.entity().empty()) continue;
      if (event.has_spawned() || event.has_entered()) replica.try_emplace(event.entity());
      ASSERT_TRUE(replica.contains(event.entity())) << Text(event);
      ApplyEvent(event, replica[event.entity()]);
      if (event.has_despawned() || event.has_left()) replica.erase(event.entity());
    }
  }
};

class Rig : public test::GatewayRig {
 public:
  explicit Rig(uint32_t seed) : dice_(seed) {
    feed_->source()->on_snapshot(Snapshot(), v1::Snapshot::CAUSE_START);
  }

  void ReadVersion(const std::string&, Result<store::Version> done) override {
    executor.Post([this, done = std::move(done)]() mutable { std::move(done)(version_); });
  }

  uint32_t Below(size_t limit) { return static_cast<uint32_t>(dice_() % limit); }
  Entities Truth() const { return world_.Entities(); }

  void Commit() {
    auto record = std::make_shared<internal::FeedRecord>();
    for (uint32_t commands = 1 + Below(3); commands > 0; --commands) {
      for (v1::Event& event : world_.Run(Command())) *record->add_events() = std::move(event);
    }
    engine::ToRecord(version_, *record->mutable_previous());
    ++version_.sequence;
    engine::ToRecord(version_, *record->mutable_version());
    record->set_committed_at_us(executor.Now().count());
    feed_->source()->on_commit(std::move(record));
    executor.Run(std::chrono::seconds(3));
  }

  void Connect(Client& client) {
    client.watch = std::make_shared<Watch>(
        Watch{.deliver = [&client](const Update& update) { client.Hear(update.Decode()); }});
    feed_->Add(client.watch, Viewer(client.caller, client.request), client.cursor);
    executor.Run();
  }

  Entities Fresh(const Client& client) const {
    const Mirror mirror(Snapshot(), {});
    Viewer viewer(client.caller, client.request);
    viewer.StartAt(mirror);
    const v1::Snapshot snapshot = viewer.Snapshot(mirror, {});
    Entities entities;
    for (const v1::Entity& entity : snapshot.entities()) entities[entity.id()] = entity;
    return entities;
  }

 private:
  internal::OperationResult::VersionedSnapshot Snapshot() const {
    internal::OperationResult::VersionedSnapshot snapshot;
    for (const auto& [id, entity] : Truth()) *snapshot.mutable_snapshot()->add_entities() = entity;
    *snapshot.mutable_secrets() = Parse<internal::Secrets>(kSecrets);
    engine::ToRecord(version_, *snapshot.mutable_version());
    return snapshot;
  }

  const char* Pick(std::initializer_list<const char*> names) {
    return names.begin()[Below(names.size())];
  }

  std::string Command() {
    const std::string who = Pick({"e1", "e2", "e3", "e4", "SecretGhost"});
    const char* whom = Pick({"e1", "e2", "e3", "e4", "SecretGhost"});
    const char* player = Pick({"ann", "bob", ""});
    const uint32_t visibility = who == "SecretGhost" ? 3 : 1 + Below(5) % 3;
    const uint32_t number = Below(10);
    switch (Below(17)) {
      case 14:
        return absl::StrFormat("add_items { entity: '%s' item: 'Coin' count { value: %d } }", who,
                               1 + (number * 3));
      case 15:
        return absl::StrFormat(
            "move_items { entity: '%s' item: 'Coin' count { value: %d } to: '%s' }", who,
            number + 1, whom);
      case 16:
        return absl::StrFormat("set_container { entity: '%s' container: 'Box' open { value: %v } }",
                               who, number < 5);
      case 0:
        return absl::StrFormat("despawn { entity: '%s' }", who);
      case 1:
      case 2:
      case 3:
        return absl::StrFormat(
            "spawn { entity: '%s' archetype: 'Unit' player: '%s' visible_to: %d replication: %d %s "
            "}",
            who, player, visibility, 1 + number % 3,
            number < 8 ? absl::StrCat("position { x: ", number, " }") : "");
      case 4:
        return absl::StrFormat("modify { entity: '%s' visible_to: %d replication: %d }", who,
                               visibility, number % 4);
      case 5:
        return absl::StrFormat("modify { entity: '%s' player { value: '%s' } }", who, player);
      case 6:
        return absl::StrFormat("%s { entity: '%s' %s: '%s' }", number < 5 ? "possess" : "modify",
                               who, number < 5 ? "avatar" : "owner", whom);
      case 7:
      case 8:
        return absl::StrFormat("move { positions { key: '%s' value { x: %d y: %d } } }", who,
                               number, number % 3);
      case 9:
        return absl::StrFormat("apply { effect: 'Mark' source: '%s' target: '%s' }", who, whom);
      case 10:
        return "advance { by { seconds: 1 } }";
      default:
        return absl::StrFormat("activate { entity: '%s' ability: '%s' targets: '%s' }", who,
                               number < 8 ? "Cast" : "Scheme", whom);
    }
  }

  std::mt19937 dice_;
  test::TestWorld world_{kPack};
  store::Version version_{.sequence = 1};
  std::shared_ptr<FilteredFeed> feed_ = std::make_shared<FilteredFeed>(env, "w");
};

// The rules of the manual, stated again without the redactor.
void ExpectRedacted(const v1::Entity& shown, const v1::Entity& entity, bool own) {
  const v1::Replication mode = entity.ties().replication();
  EXPECT_EQ(shown.effects_size(),
            mode == v1::REPLICATION_FULL || (mode == v1::REPLICATION_MIXED && own)
                ? entity.effects_size()
                : 0);
  EXPECT_EQ(shown.attributes().contains("Mana"), own);
  EXPECT_EQ(shown.properties().contains("Hand"), own && entity.properties().contains("Hand"));
  EXPECT_EQ(shown.grants_size(), own ? entity.grants_size() : 0);
  EXPECT_EQ(shown.ties().player(), own ? entity.ties().player() : "");
  EXPECT_EQ(shown.containers().contains("Purse"), own);
  const v1::Container& box = entity.containers().at("Box");
  EXPECT_EQ(shown.containers().at("Box").stacks_size(), own || box.open() ? box.stacks_size() : 0);
  EXPECT_EQ(shown.cues_size(), entity.cues_size());
  EXPECT_EQ(shown.tags().size(), entity.tags().size());
  EXPECT_EQ(shown.attributes().at("Health").current(), entity.attributes().at("Health").current());
  for (const v1::Run& run : shown.runs()) EXPECT_TRUE(own && run.ability() == "Cast");
}

void ExpectNothingHidden(const Client& client, const Entities& truth) {
  const std::string replica = Text(client.replica);
  for (const auto& [id, entity] : truth) {
    const bool own = entity.ties().player() == client.caller.subject;
    const v1::Visibility visibility = entity.ties().visible_to();
    if (visibility == v1::VISIBILITY_SERVER || (visibility == v1::VISIBILITY_OWNER && !own)) {
      EXPECT_THAT(replica, testing::Not(testing::HasSubstr(absl::StrCat("\"", id, "\""))));
      continue;
    }
    const auto copy = client.replica.find(id);
    if (own || !client.request.has_interest()) ASSERT_NE(copy, client.replica.end()) << id;
    if (copy == client.replica.end()) continue;
    ExpectRedacted(copy->second, entity, own);
  }
}

TEST(FilteredFeed, AReplicaFromAnySnapshotOrCursorEqualsAFreshSnapshotAndHoldsNothingHidden) {
  int resumed = 0;
  int resynced = 0;
  const auto connect = [&](Rig& rig, Client& client) {
    const bool had_cursor = !client.cursor.empty();
    const int snapshots = client.snapshots;
    rig.Connect(client);
    if (had_cursor) ++(client.snapshots == snapshots ? resumed : resynced);
  };
  for (uint32_t seed = 0; seed < 25; ++seed) {
    Rig rig(seed);
    std::vector<Client> clients = {
        {{auth::Role::kPlayer, "ann"}},
        {{auth::Role::kPlayer, "ann"},
         Parse<v1::WatchRequest>("interest { around: 'e1' radius: 3 }")},
        {{auth::Role::kPlayer, "bob"},
         Parse<v1::WatchRequest>("interest { entities: ['e2', 'SecretGhost'] }")},
        {{auth::Role::kPlayer, "bob"},
         Parse<v1::WatchRequest>("interest { around: 'SecretGhost' radius: 9 }")},
        {{auth::Role::kServer, "zone"},
         Parse<v1::WatchRequest>("interest { around: 'e2' radius: 4 }")}};
    for (int round = 0; round < 100; ++round) {
      SCOPED_TRACE(absl::StrCat("seed ", seed, ", round ", round));
      rig.Commit();
      for (Client& client : clients) {
        if (client.watch == nullptr && rig.Below(5) == 0) connect(rig, client);
        if (client.watch == nullptr) continue;
        ASSERT_EQ(Text(client.replica), Text(rig.Fresh(client)));
        if (client.caller.role == auth::Role::kPlayer) {
          ExpectNothingHidden(client, rig.Truth());
          ASSERT_THAT(std::exchange(client.heard, ""), testing::Not(testing::HasSubstr("Secret")));
        }
        if (rig.Below(8) == 0) client.watch = nullptr;
      }
    }
  }
  EXPECT_GT(resumed, 300);
  EXPECT_GT(resynced, 30);
}

TEST(Viewer, ARadiusFollowsTheBodyAndIncludesItsEdge) {
  const Mirror mirror(
      Parse<internal::OperationResult::VersionedSnapshot>(R"pb(snapshot {
                                                                 entities {
                                                                   id: "me"
                                                                   ties { avatar: "body" }
                                                                 }
                                                                 entities {
                                                                   id: "body"
                                                                   position { x: 10 }
                                                                 }
                                                                 entities {
                                                                   id: "edge"
                                                                   position { x: 13 y: 4 }
                                                                 }
                                                                 entities {
                                                                   id: "far"
                                                                   position { x: 13 y: 4 z: 1 }
                                                                 }
                                                                 entities {
                                                                   id: "listed"
                                                                   position {}
                                                                 }
                                                               })pb"),
      {});
  Viewer viewer({auth::Role::kServer, "zone"},
                Parse<v1::WatchRequest>("interest { around: 'me' radius: 5 entities: 'listed' }"));
  viewer.StartAt(mirror);
  EXPECT_THAT(viewer.Snapshot(mirror, {}).entities(),
              testing::ElementsAre(test::Has("id: 'body'"), test::Has("id: 'edge'"),
                                   test::Has("id: 'listed'"), test::Has("id: 'me'")));
}

}  // namespace
}  // namespace arbiter::gateway
