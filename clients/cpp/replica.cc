#include "clients/cpp/replica.h"

#include <utility>

#include "protocol/entity_events.h"

namespace arbiter::client {

const v1::Entity* FindEntity(const Entities& entities, std::string_view id) {
  const auto found = entities.find(id);
  return found == entities.end() ? nullptr : &found->second;
}

void Replica::Apply(const v1::WatchResponse& commit) {
  if (commit.has_snapshot()) Clear();
  for (const v1::Entity& entity : commit.snapshot().entities()) {
    confirmed_[entity.id()] = entity;
    Touch(entity.id());
  }
  for (const v1::Event& event : commit.events()) {
    if (event.has_spawned() || event.has_entered()) confirmed_.try_emplace(event.entity());
    const auto entity = confirmed_.find(event.entity());
    if (entity == confirmed_.end()) continue;
    Touch(event.entity());
    if (event.has_despawned() || event.has_left()) {
      confirmed_.erase(entity);
    } else {
      ApplyEvent(event, entity->second);
    }
  }
}

void Replica::Clear() {
  for (const auto& [id, entity] : confirmed_) Touch(id);
  confirmed_.clear();
}

void Replica::Show(absl::FunctionRef<void(v1::Entity&)> lay) {
  for (const std::string& id : std::exchange(touched_, {})) {
    if (const v1::Entity* confirmed = FindEntity(confirmed_, id); confirmed != nullptr) {
      v1::Entity next = *confirmed;
      lay(next);
      notifier_.TellChanges(FindEntity(shown_, id), &next);
      shown_[id] = std::move(next);
    } else {
      notifier_.TellChanges(FindEntity(shown_, id), nullptr);
      shown_.erase(id);
    }
  }
}

}  // namespace arbiter::client
