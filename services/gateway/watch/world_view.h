// What a filter needs of a world, to decide what a watcher may see.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_WORLD_VIEW_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_WORLD_VIEW_H_

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "arbiter/internal/storage.pb.h"
#include "arbiter/v1/state.pb.h"

namespace arbiter::gateway {

class WorldView {
 public:
  virtual ~WorldView() = default;

  // Null if the entity is not in the world.
  virtual const v1::Entity* Find(std::string_view id) const = 0;
  virtual const internal::Secrets& secrets() const = 0;
};

// A world as it was at one version. It shares the entities that have not changed since.
class FrozenWorld final : public WorldView {
 public:
  using Entities = std::vector<std::shared_ptr<const v1::Entity>>;  // In order of ID.

  FrozenWorld(Entities entities, std::shared_ptr<const internal::Secrets> secrets)
      : entities_(std::move(entities)), secrets_(std::move(secrets)) {}

  const Entities& entities() const { return entities_; }
  const internal::Secrets& secrets() const override { return *secrets_; }
  const v1::Entity* Find(std::string_view id) const override {
    const auto at = std::ranges::lower_bound(
        entities_, id, {}, [](const auto& entity) -> std::string_view { return entity->id(); });
    return at != entities_.end() && (*at)->id() == id ? at->get() : nullptr;
  }

 private:
  const Entities entities_;
  const std::shared_ptr<const internal::Secrets> secrets_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_WORLD_VIEW_H_
