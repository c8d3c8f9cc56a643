#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "common/testing/protos.h"
#include "engine/host/feed_record.h"
#include "engine/host/host.h"
#include "engine/host/replay.h"
#include "engine/testing/tangled_pack.h"
#include "engine/testing/test_world.h"
#include "protos/writer/frames.h"
#include "tests/fuzz/targets.h"

namespace arbiter::test {
namespace {

enum RecordKind : uint8_t { kHeader = 1, kEntity, kDelta, kRunning, kMove, kJournal, kFeed };

// Leaves runs, effects, items and a move in the middle of things.
constexpr auto kPlay = std::to_array<std::string_view>({
    "spawn { entity: 'a' archetype: 'Fighter' player: 'ann' position {} }",
    "spawn { entity: 'b' archetype: 'Fighter' position { x: 3 } }",
    "add_items { entity: 'a' item: 'Coin' count { value: 7 } }",
    "move_items { entity: 'a' item: 'Sling' to_container: 'Hand' }",
    "apply { effect: 'Presence' target: 'a' }",
    "apply { effect: 'Poison' source: 'a' target: 'b' stacks: 2 }",
    "activate { entity: 'b' ability: 'Sting' targets: 'a' }",
    "input { entity: 'a' input: 'Input.Fire' targets: 'b' }",
    "advance { by { nanos: 450000000 } }",
    "activate { entity: 'a' ability: 'Slash' targets: 'b' }",
    "activate { entity: 'a' ability: 'Frost' targets: 'b' }",
    "transfer { entity: 'b' to: 'elsewhere' }",
});

const engine::PackOrError& TangledPack() {
  static const absl::NoDestructor<engine::PackOrError> pack(PackOf(kTangledPack));
  return *pack;
}

// A host, and what a store would hold of it.
class HostedWorld {
 public:
  engine::Host& host() { return host_; }

  // A world that is behind with its timers gets only a few turns to catch up.
  internal::OperationResult Do(internal::Operation operation) {
    operation.mutable_request_id()->set_low(++requests_);
    internal::OperationResult result;
    bool admitted = false;
    for (int turns = 0; turns < 2 && !admitted; ++turns) {
      engine::Turn turn = host_.BeginTurn(std::chrono::seconds(requests_));
      admitted = turn.Admits(operation);
      if (admitted)
        Build(result, [&](const auto& out) { turn.Resolve(operation, TangledPack(), out); });
      if (const std::optional<engine::Commit> commit = turn.Finish().commit) Store(*commit);
    }
    return result;
  }
  internal::OperationResult Do(std::string_view text) {
    return Do(Parse<internal::Operation>(text));
  }
  void Command(std::string_view text) { Do(absl::StrCat("command {", text, "}")); }
  void Create() { Do("create_world { clock: CLOCK_MANUAL experience: 'Armed' }"); }

  // Reads and changes everything, and returns whether the world can be read.
  bool Exercise() {
    if (!Do("take_snapshot {}").has_snapshot()) return false;
    const internal::OperationResult moves = Do("list_moves {}");
    for (const std::string& id : moves.moves().ids()) {
      internal::Operation refuse;
      refuse.mutable_decide()->set_id(id);
      refuse.mutable_decide()->mutable_refusal();
      Do(refuse);
    }
    for (const char* read :
         {"export: ''", "export: 'a'", "get_forecast { entity: 'a' }", "locate { entity: 'a' }"})
      Do(read);
    for (const std::string_view command : kPlay) Command(command);
    Command("advance { by { seconds: 5 } }");
    Command("despawn { entity: 'a' }");
    Do("delete_world { force: true }");
    return true;
  }

  std::string Records() const {
    Encoding frames;
    for (const auto& [key, record] : records_) {
      if (!record.empty()) MessageWriter(frames).PutBytes(key.first, record);
    }
    return frames.Take();
  }

 private:
  void Store(const engine::Commit& commit) {
    const auto put = [&](RecordKind kind, const auto& changes) {
      for (const auto& [key, record] : changes) records_[{kind, absl::StrCat(key)}] = record;
    };
    put(kEntity, commit.entities);
    put(kDelta, commit.deltas);
    put(kRunning, commit.running_requests);
    put(kMove, commit.moves);
    records_[{kHeader, ""}] = commit.header;
    records_[{kJournal, ""}] = commit.journal.record;
    records_[{kFeed, ""}] = commit.feed.record;
  }

  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): findings repeat exactly.
  engine::Host host_{"w", {.budget = {.work = 10'000}}, random_};
  uint64_t requests_ = 0;
  std::map<std::pair<RecordKind, std::string>, std::string> records_;
};

}  // namespace

bool FuzzRecords(std::string_view input) {
  engine::WorldImage image{.version = {100, 1}};
  const std::array lists = {&image.entities, &image.deltas, &image.running_requests, &image.moves,
                            &image.journal};
  while (!input.empty()) {
    const unsigned kind = static_cast<uint8_t>(input.front()) >> 3U;
    const std::optional<std::string_view> record = TakeFrame(input);
    if (!record) break;
    if (kind == kHeader) image.header = *record;
    if (kind >= kEntity && kind <= kJournal) lists[kind - kEntity]->emplace_back(*record);
    if (internal::FeedRecord feed; kind == kFeed)
      std::ignore = engine::ParseFeedRecord(*record, feed);
  }
  HostedWorld world;
  world.host().Restore(image, TangledPack());
  return world.Exercise();
}

bool FuzzImport(std::string_view input) {
  std::ignore = engine::JoinArchive(input);
  internal::Operation operation;
  internal::Archive& archive = *operation.mutable_import()->mutable_archive();
  if (!archive.ParseFromString(input)) return false;
  HostedWorld world;
  if (archive.has_parcel()) {
    world.Create();
    operation.mutable_import()->mutable_transfer()->set_entity("a");
  }
  return !world.Do(operation).has_error() && world.Exercise();
}

std::vector<std::string> RecordSeeds() {
  std::vector<std::string> seeds;
  HostedWorld world;
  world.Create();
  for (const std::string_view command : kPlay) {
    world.Command(command);
    seeds.push_back(world.Records());
  }
  return seeds;
}

std::vector<std::string> ImportSeeds() {
  std::vector<std::string> seeds;
  HostedWorld world;
  world.Create();
  for (const std::string_view command : kPlay) {
    world.Command(command);
    for (const char* read : {"export: ''", "export: 'a'"}) {
      if (const internal::OperationResult copy = world.Do(read); copy.has_archive())
        seeds.push_back(copy.archive().SerializeAsString());
    }
  }
  return seeds;
}

}  // namespace arbiter::test
