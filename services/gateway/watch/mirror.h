// A gateway's copy of a world, kept up to date from its events. Filters decide from it what each
// watcher may see. A copy of a mirror shares the entities that neither changes.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_MIRROR_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_MIRROR_H_

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "arbiter/internal/resolver.pb.h"
#include "services/store/store.h"

namespace arbiter::gateway {

class Mirror {
 public:
  // Called just after each event is applied. `before` is the entity's ties before the event: null
  // if the entity is new, and the current ties if the event did not change them.
  using Observer = absl::FunctionRef<void(const v1::Event& event, const v1::Ties* before)>;

  // Times here are on the store's clock.
  Mirror(const internal::OperationResult::VersionedSnapshot& snapshot, Micros now);

  // The record must follow from the present version.
  void Apply(const internal::FeedRecord& record, Observer observe);

  const store::Version& version() const { return version_; }
  const internal::Secrets& secrets() const { return *secrets_; }
  // The result leaves out the count of entities.
  v1::World Describe(Micros now) const;

  // Null if the entity is not in the world.
  const v1::Entity* Find(std::string_view id) const;
  // These visit entities in order of ID, except for ForEachWithXBetween.
  void ForEach(absl::FunctionRef<void(const v1::Entity&)> visit) const;
  void ForEachThatNames(const std::string& id,
                        absl::FunctionRef<void(const v1::Entity&)> visit) const;
  void ForEachWithXBetween(double low, double high,
                           absl::FunctionRef<void(const v1::Entity&)> visit) const;

 private:
  void Apply(const v1::Event& event, Observer observe);
  void IndexPosition(const v1::Entity& entity, bool add);
  void IndexReferences(const std::string& id, v1::Entity* entity);

  store::Version version_;
  v1::World world_;
  Micros as_of_;  // When the world's time had the value in `world_`.
  std::shared_ptr<const internal::Secrets> secrets_;
  absl::btree_map<std::string, std::shared_ptr<v1::Entity>> entities_;
  absl::btree_set<std::pair<double, std::string>> by_x_;
  absl::flat_hash_map<std::string, std::vector<std::string>>
      named_by_;                                                 // The IDs each entity refers to.
  absl::btree_set<std::pair<std::string, std::string>> namers_;  // The reverse index.
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_MIRROR_H_
