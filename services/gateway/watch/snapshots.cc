#include "services/gateway/watch/snapshots.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/host/compression.h"
#include "engine/host/records.h"

namespace arbiter::gateway {

SnapshotPages PagesOf(std::shared_ptr<const VersionedSnapshot> snapshot, const std::string& world,
                      v1::Snapshot::Cause cause) {
  v1::Snapshot rest;
  rest.set_cause(cause);
  *rest.mutable_world() = snapshot->world();
  return [snapshot = std::move(snapshot), world, rest = std::move(rest), next = 0]() mutable {
    // A resolver has just compressed it.
    const std::string entities =
        next < snapshot->entity_pages_size()
            ? engine::Decompress(snapshot->entity_pages(next++)).value_or("")
            : "";
    Update page{HeadOf(world, rest.world().time_us(), rest, entities)};
    if (next == snapshot->entity_pages_size())
      page.cursor = engine::FromRecord(snapshot->version()).ToString();
    return page;
  };
}

bool KnowsFew(const Viewer& viewer) {
  constexpr size_t kFew = 256;
  return viewer.known().size() <= kFew;
}

SnapshotPages PagesOf(const Viewer& viewer, const Mirror& mirror, const std::string& world,
                      v1::Snapshot rest, std::string cursor) {
  const std::shared_ptr<const FrozenWorld> frozen =
      KnowsFew(viewer) ? nullptr : mirror.Freeze(viewer.known());
  std::vector<const v1::Entity*> entities;
  entities.reserve(viewer.known().size());
  if (frozen == nullptr) {
    for (const Mirrored* known : viewer.known()) entities.push_back(&known->entity());
    std::ranges::sort(entities, {},
                      [](const v1::Entity* entity) -> const std::string& { return entity->id(); });
  } else {
    for (const auto& entity : frozen->entities()) {
      if (viewer.filter().Wants(*entity, viewer.centre())) entities.push_back(entity.get());
    }
  }
  const WorldView* view = frozen == nullptr ? static_cast<const WorldView*>(&mirror) : frozen.get();
  return [frozen, view, filter = viewer.filter(), entities = std::move(entities), world,
          rest = std::move(rest), cursor = std::move(cursor), next = size_t{0}]() mutable {
    Encoding shown;
    for (; next < entities.size() && shown.size() < engine::kPageBytes; ++next)
      Writer<v1::Snapshot>(shown).add_entities().Merge(filter.Show(*view, *entities[next]));
    return Update{HeadOf(world, rest.world().time_us(), rest, shown.bytes()),
                  {},
                  next == entities.size() ? cursor : ""};
  };
}

}  // namespace arbiter::gateway
