#include "services/gateway/watch/mirror.h"

#include <algorithm>

#include "engine/host/records.h"
#include "protocol/entity_events.h"
#include "services/gateway/watch/references.h"

namespace arbiter::gateway {

Mirror::Mirror(const internal::OperationResult::VersionedSnapshot& snapshot, Micros now)
    : version_(engine::FromRecord(snapshot.version())),
      world_(snapshot.snapshot().world()),
      as_of_(now),
      secrets_(std::make_shared<const internal::Secrets>(snapshot.secrets())) {
  world_.clear_entity_count();
  for (const v1::Entity& given : snapshot.snapshot().entities()) {
    v1::Entity& entity = *(entities_[given.id()] = std::make_shared<v1::Entity>(given));
    IndexPosition(entity, true);
    IndexReferences(entity.id(), &entity);
  }
}

void Mirror::Apply(const internal::FeedRecord& record, Observer observe) {
  for (const v1::Event& event : record.events()) {
    if (event.has_pack_changed()) {
      world_.set_previous_pack_id(world_.pack_id());
      world_.set_pack_id(event.pack_changed());
      secrets_ = std::make_shared<const internal::Secrets>(record.secrets());
    }
    Apply(event, observe);
  }
  version_ = engine::FromRecord(record.version());
  world_.set_time_us(std::max(world_.time_us(), record.time_us()));
  as_of_ = Micros(record.committed_at_us());
}

void Mirror::Apply(const v1::Event& event, Observer observe) {
  if (event.has_clock_changed()) *world_.mutable_pace() = event.clock_changed();
  if (event.has_traced()) world_.set_traces_left(event.traced().remaining());
  const bool is_whole = event.has_spawned() || event.has_entered();
  if (is_whole && Find(event.entity()) == nullptr)
    entities_[event.entity()] = std::make_shared<v1::Entity>();
  const auto entry = entities_.find(event.entity());
  if (entry == entities_.end()) {
    observe(event, nullptr);
    return;
  }
  if (entry->second.use_count() > 1) entry->second = std::make_shared<v1::Entity>(*entry->second);
  const std::shared_ptr<v1::Entity> entity = entry->second;
  const std::optional<v1::Ties> earlier =
      event.has_ties_changed() ? std::optional(entity->ties()) : std::nullopt;

  if (event.has_moved() || event.has_despawned() || is_whole) IndexPosition(*entity, false);
  ApplyEvent(event, *entity);
  if (event.has_moved() || is_whole) IndexPosition(*entity, true);
  if (event.has_despawned()) entities_.erase(entry);
  if (ChangesReferences(event))
    IndexReferences(event.entity(), event.has_despawned() ? nullptr : entity.get());

  const v1::Ties& before = earlier ? *earlier : entity->ties();
  observe(event, event.has_spawned() ? nullptr : &before);
}

void Mirror::IndexPosition(const v1::Entity& entity, bool add) {
  if (!entity.has_position()) return;
  if (add) {
    by_x_.emplace(entity.position().x(), entity.id());
  } else {
    by_x_.erase({entity.position().x(), entity.id()});
  }
}

void Mirror::IndexReferences(const std::string& id, v1::Entity* entity) {
  std::vector<std::string>& named = named_by_[id];
  for (const std::string& other : named) namers_.erase({other, id});
  named.clear();
  if (entity != nullptr) {
    VisitReferences(*entity, [&](const std::string& other) {
      if (other != id && namers_.emplace(other, id).second) named.push_back(other);
    });
  }
  if (named.empty()) named_by_.erase(id);
}

v1::World Mirror::Describe(Micros now) const {
  v1::World world = world_;
  if (world.clock() == v1::CLOCK_MANUAL || world.pace().paused()) return world;
  const auto passed = static_cast<double>(std::max(now - as_of_, Micros(0)).count());
  world.set_time_us(world.time_us() + static_cast<int64_t>(passed * world.pace().rate()));
  return world;
}

const v1::Entity* Mirror::Find(std::string_view id) const {
  const auto entry = entities_.find(id);
  return entry == entities_.end() ? nullptr : entry->second.get();
}

void Mirror::ForEach(absl::FunctionRef<void(const v1::Entity&)> visit) const {
  for (const auto& [id, entity] : entities_) visit(*entity);
}

void Mirror::ForEachThatNames(const std::string& id,
                              absl::FunctionRef<void(const v1::Entity&)> visit) const {
  for (auto at = namers_.lower_bound({id, ""}); at != namers_.end() && at->first == id; ++at)
    visit(*Find(at->second));
}

void Mirror::ForEachWithXBetween(double low, double high,
                                 absl::FunctionRef<void(const v1::Entity&)> visit) const {
  for (auto at = by_x_.lower_bound({low, ""}); at != by_x_.end() && at->first <= high; ++at)
    visit(*Find(at->second));
}

}  // namespace arbiter::gateway
