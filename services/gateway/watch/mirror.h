// A gateway's copy of a world, kept up to date from its events. Filters decide from it what each
// watcher may see.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_MIRROR_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_MIRROR_H_

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "arbiter/internal/resolver.pb.h"
#include "services/gateway/watch/grid.h"
#include "services/gateway/watch/world_view.h"
#include "services/store/store.h"

namespace arbiter::gateway {

using VersionedSnapshot = internal::OperationResult::VersionedSnapshot;

// An entity in a mirror. It stays at its address for as long as the entity is in the world.
class Mirrored {
 public:
  const v1::Entity& entity() const { return *entity_; }
  const std::string& id() const { return entity_->id(); }
  const std::optional<Point>& position() const { return position_; }

 private:
  friend class Mirror;

  std::shared_ptr<v1::Entity> entity_ = std::make_shared<v1::Entity>();  // Copied on write.
  // As they are indexed.
  std::optional<Point> position_;
  std::string player_;
};

class Mirror final : public WorldView {
 public:
  using Visitor = absl::FunctionRef<void(const Mirrored&)>;
  // Called just after each event is applied. `entity` is null if the event has none in the world,
  // and after a despawn it is the entity as it last was. `before` is its ties before the event, and
  // null if it is new.
  using Observer = absl::FunctionRef<void(const v1::Event& event, const Mirrored* entity,
                                          const v1::Ties* before)>;

  // Times here are on the store's clock. This touches nothing else, so it can run on any thread.
  static absl::StatusOr<std::unique_ptr<Mirror>> Of(const VersionedSnapshot& snapshot, Micros now);

  // The record must follow from the present version.
  void Apply(const internal::FeedRecord& record, Observer observe);

  const store::Version& version() const { return version_; }
  const internal::Secrets& secrets() const override { return *secrets_; }
  size_t size() const { return entities_.size(); }
  int64_t TimeAt(Micros now) const;
  // The result leaves out the count of entities.
  v1::World Describe(Micros now) const;
  // It has at least these entities and those that they name. If they are most of the world, callers
  // at one version share the result.
  std::shared_ptr<const FrozenWorld> Freeze(
      const absl::flat_hash_set<const Mirrored*>& wanted) const;

  const v1::Entity* Find(std::string_view id) const override;
  const Mirrored* Locate(std::string_view id) const;
  // These two visit entities in order of ID, and the rest in no particular order.
  void ForEach(Visitor visit) const;
  void ForEachThatNames(const std::string& id, Visitor visit) const;
  void ForEachOfPlayer(const std::string& player, Visitor visit) const;
  void ForEachWithoutPosition(Visitor visit) const;
  // It may also visit some that are just beyond the radius.
  void ForEachNear(const Point& centre, double radius, Visitor visit) const;

 private:
  using Entities = absl::flat_hash_set<const Mirrored*>;

  void Apply(const v1::Event& event, Observer observe);
  Mirrored& Add(const std::string& id);
  void Index(Mirrored& mirrored, bool is_present);
  void CatchUpReferences() const;
  void IndexReferences(const std::string& id) const;

  store::Version version_;
  v1::World world_;
  Micros as_of_{};  // When the world's time had the value in `world_`.
  std::shared_ptr<const internal::Secrets> secrets_;
  std::map<std::string, Mirrored, std::less<>> entities_;
  absl::flat_hash_map<std::string_view, Mirrored*> by_id_;  // A quicker way into `entities_`.
  absl::flat_hash_map<std::string, Entities> by_player_;
  Entities without_position_;

  // The rest is brought up to date when it is needed.
  mutable std::map<double, Grid<const Mirrored*>> grids_;  // By the size of their cells.
  mutable std::weak_ptr<const FrozenWorld> frozen_;
  mutable absl::flat_hash_set<std::string>
      unindexed_;  // Entities whose references may have changed.
  mutable absl::flat_hash_map<std::string, std::vector<std::string>> names_of_;
  mutable absl::btree_set<std::pair<std::string, std::string>> namers_;  // The reverse index.
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_MIRROR_H_
