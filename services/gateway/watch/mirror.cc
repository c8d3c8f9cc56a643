#include "services/gateway/watch/mirror.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "engine/host/compression.h"
#include "engine/host/records.h"
#include "protocol/entity_events.h"
#include "services/gateway/watch/references.h"

namespace arbiter::gateway {

absl::StatusOr<std::unique_ptr<Mirror>> Mirror::Of(const VersionedSnapshot& snapshot, Micros now) {
  auto mirror = std::make_unique<Mirror>();
  mirror->version_ = engine::FromRecord(snapshot.version());
  mirror->world_ = snapshot.world();
  mirror->world_.clear_entity_count();
  mirror->as_of_ = now;
  mirror->secrets_ = std::make_shared<const internal::Secrets>(snapshot.secrets());
  for (const internal::Compressed& compressed : snapshot.entity_pages()) {
    ABSL_ASSIGN_OR_RETURN(const std::string bytes, engine::Decompress(compressed));
    v1::Snapshot page;
    if (!page.ParseFromString(bytes)) return absl::DataLossError("a snapshot is damaged");
    for (v1::Entity& entity : *page.mutable_entities()) {
      Mirrored& mirrored = mirror->Add(entity.id());
      *mirrored.entity_ = std::move(entity);
      mirror->Index(mirrored, true);
      mirror->IndexReferences(mirrored.id());
    }
  }
  return mirror;
}

void Mirror::Apply(const internal::FeedRecord& record, Observer observe) {
  frozen_.reset();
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
  const auto entry = by_id_.find(event.entity());
  if (entry == by_id_.end() && !is_whole) {
    observe(event, nullptr, nullptr);
    return;
  }
  Mirrored& mirrored = entry == by_id_.end() ? Add(event.entity()) : *entry->second;
  if (ChangesReferences(event)) unindexed_.insert(event.entity());
  if (event.has_despawned()) {
    Index(mirrored, false);
    by_id_.erase(entry);
    const auto departed = entities_.extract(event.entity());
    unindexed_.erase(event.entity());
    IndexReferences(event.entity());
    observe(event, &departed.mapped(), &departed.mapped().entity().ties());
    return;
  }
  if (mirrored.entity_.use_count() > 1)
    mirrored.entity_ = std::make_shared<v1::Entity>(*mirrored.entity_);
  v1::Entity& entity = *mirrored.entity_;
  const std::optional<v1::Ties> earlier =
      event.has_ties_changed() ? std::optional(entity.ties()) : std::nullopt;
  ApplyEvent(event, entity);
  if (is_whole || event.has_moved() || event.has_ties_changed()) Index(mirrored, true);
  const v1::Ties& before = earlier ? *earlier : entity.ties();
  observe(event, &mirrored, event.has_spawned() ? nullptr : &before);
}

Mirrored& Mirror::Add(const std::string& id) {
  auto& [key, mirrored] = *entities_.try_emplace(entities_.end(), id);
  by_id_[key] = &mirrored;
  return mirrored;
}

void Mirror::Index(Mirrored& mirrored, bool is_present) {
  const v1::Entity& entity = mirrored.entity();
  const std::optional<Point> position = is_present && entity.has_position()
                                            ? std::optional(Point::Of(entity.position()))
                                            : std::nullopt;
  for (auto& [size, grid] : grids_) grid.Move(&mirrored, mirrored.position_, position);
  if (!mirrored.position_) without_position_.erase(&mirrored);
  if (is_present && !position) without_position_.insert(&mirrored);
  mirrored.position_ = position;

  const std::string_view player = is_present ? entity.ties().player() : std::string_view();
  if (player == mirrored.player_) return;
  if (const auto earlier = by_player_.find(mirrored.player_); earlier != by_player_.end()) {
    earlier->second.erase(&mirrored);
    if (earlier->second.empty()) by_player_.erase(earlier);
  }
  mirrored.player_ = player;
  if (!player.empty()) by_player_[player].insert(&mirrored);
}

void Mirror::CatchUpReferences() const {
  for (const std::string& changed : std::exchange(unindexed_, {})) IndexReferences(changed);
}

void Mirror::IndexReferences(const std::string& id) const {
  if (auto earlier = names_of_.extract(id)) {
    for (const std::string& other : earlier.mapped()) namers_.erase({other, id});
  }
  const Mirrored* mirrored = Locate(id);
  if (mirrored == nullptr) return;
  VisitReferences(*mirrored->entity_, [&](const std::string& other) {
    if (other != id && namers_.emplace(other, id).second) names_of_[id].push_back(other);
  });
}

int64_t Mirror::TimeAt(Micros now) const {
  if (world_.clock() == v1::CLOCK_MANUAL || world_.pace().paused()) return world_.time_us();
  const auto passed = static_cast<double>(std::max(now - as_of_, Micros(0)).count());
  return world_.time_us() + static_cast<int64_t>(passed * world_.pace().rate());
}

v1::World Mirror::Describe(Micros now) const {
  v1::World world = world_;
  world.set_time_us(TimeAt(now));
  return world;
}

std::shared_ptr<const FrozenWorld> Mirror::Freeze(const Entities& wanted) const {
  if (wanted.size() < entities_.size() / 2) {
    CatchUpReferences();
    FrozenWorld::Entities some;
    for (const Mirrored* mirrored : wanted) {
      some.push_back(mirrored->entity_);
      const auto names = names_of_.find(mirrored->id());
      if (names == names_of_.end()) continue;
      for (const std::string& id : names->second) {
        if (const Mirrored* named = Locate(id)) some.push_back(named->entity_);
      }
    }
    std::ranges::sort(some, {},
                      [](const auto& entity) -> std::string_view { return entity->id(); });
    some.erase(std::ranges::unique(some).begin(), some.end());
    return std::make_shared<const FrozenWorld>(std::move(some), secrets_);
  }
  std::shared_ptr<const FrozenWorld> frozen = frozen_.lock();
  if (frozen != nullptr) return frozen;
  FrozenWorld::Entities entities;
  entities.reserve(entities_.size());
  for (const auto& [id, mirrored] : entities_) entities.push_back(mirrored.entity_);
  frozen_ = frozen = std::make_shared<const FrozenWorld>(std::move(entities), secrets_);
  return frozen;
}

const Mirrored* Mirror::Locate(std::string_view id) const {
  const auto entry = by_id_.find(id);
  return entry == by_id_.end() ? nullptr : entry->second;
}

const v1::Entity* Mirror::Find(std::string_view id) const {
  const Mirrored* mirrored = Locate(id);
  return mirrored == nullptr ? nullptr : &mirrored->entity();
}

void Mirror::ForEach(Visitor visit) const {
  for (const auto& [id, mirrored] : entities_) visit(mirrored);
}

void Mirror::ForEachThatNames(const std::string& id, Visitor visit) const {
  CatchUpReferences();
  for (auto at = namers_.lower_bound({id, ""}); at != namers_.end() && at->first == id; ++at)
    visit(*Locate(at->second));
}

void Mirror::ForEachOfPlayer(const std::string& player, Visitor visit) const {
  if (const auto owned = by_player_.find(player); owned != by_player_.end()) {
    for (const Mirrored* mirrored : owned->second) visit(*mirrored);
  }
}

void Mirror::ForEachWithoutPosition(Visitor visit) const {
  for (const Mirrored* mirrored : without_position_) visit(*mirrored);
}

void Mirror::ForEachNear(const Point& centre, double radius, Visitor visit) const {
  const double size = CellSizeFor(radius);
  const auto [grid, is_new] = grids_.try_emplace(size, size);
  if (is_new) {
    for (const auto& [id, mirrored] : entities_)
      grid->second.Move(&mirrored, std::nullopt, mirrored.position());
  }
  grid->second.ForEachNear(centre, radius, [&](const Mirrored* mirrored) { visit(*mirrored); });
}

}  // namespace arbiter::gateway
