// A world for tests, driven and read in the terms of the API.

#ifndef ARBITER_ENGINE_TESTING_TEST_WORLD_H_
#define ARBITER_ENGINE_TESTING_TEST_WORLD_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "arbiter/internal/storage.pb.h"
#include "arbiter/internal/stored_state.pb.h"
#include "arbiter/v1/event.pb.h"
#include "engine/rules/world/world.h"

namespace arbiter::test {

// When each test world starts.
inline constexpr std::string_view kTestDate = "2001-01-01T00:00:00Z";

// The pack must be valid.
std::shared_ptr<const engine::Pack> PackOf(std::string_view yaml);

// One a line.
std::string Text(const std::vector<v1::Event>& events);

class TestWorld {
 public:
  explicit TestWorld(std::shared_ptr<const engine::Pack> pack, uint64_t seed = 0,
                     const std::string& experience = "");
  explicit TestWorld(std::string_view yaml) : TestWorld(PackOf(yaml)) {}

  // Runs a v1::Command as the next request, to the end of any advance. Returns what happened.
  std::vector<v1::Event> Run(std::string_view command,
                             int64_t slice = engine::World::kDefaultSlice);
  std::vector<v1::Event> Run(const v1::Command& command,
                             int64_t slice = engine::World::kDefaultSlice);
  std::string last_request() const;
  // Whose the commands that follow are. Empty for the server.
  void set_player(std::string player) { player_ = std::move(player); }

  double Number(std::string_view formula) const;
  absl::btree_map<std::string, v1::Entity> Entities() const;

  // What a store would hold, having written only what each Flush asked for.
  const absl::btree_map<uint64_t, internal::StoredEntity>& records() const { return records_; }
  // Replaces the world with one that is loaded from those records.
  void Reload();
  // Replaces it with a copy of another. Its requests go on from a number that that one has not
  // used.
  void Become(const engine::World& other);
  void Become(std::shared_ptr<const engine::Pack> pack, const internal::Archive& exported);

  engine::World& world() { return *world_; }

 private:
  void Drain(std::vector<v1::Event>& events);

  std::shared_ptr<const engine::Pack> pack_;
  std::unique_ptr<engine::World> world_;
  RequestId request_ = 0;
  std::string player_;
  absl::btree_map<uint64_t, internal::StoredEntity> records_;
};

}  // namespace arbiter::test

#endif  // ARBITER_ENGINE_TESTING_TEST_WORLD_H_
