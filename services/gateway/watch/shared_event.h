// An event on its way to filtered watchers. It is encoded once for all servers, and once for all
// players, unless it differs between them.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_SHARED_EVENT_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_SHARED_EVENT_H_

#include <optional>

#include "services/gateway/watch/mirror.h"
#include "services/gateway/watch/redactor.h"
#include "services/gateway/watch/update.h"

namespace arbiter::gateway {

class SharedEvent {
 public:
  // The object must not outlive `world` or `event`, or be used after the mirror changes.
  SharedEvent(const Mirror& world, const v1::Event& event)
      : world_(world), event_(event), entity_(world.Find(event.entity())) {}

  const v1::Event& get() const { return event_; }
  // The event's entity. Null if the event has none, or the entity is not in the world.
  const v1::Entity* entity() const { return entity_; }

  SharedChunk Whole();
  SharedChunk ShownBy(const Redactor& redactor);

 private:
  const Mirror& world_;
  const v1::Event& event_;
  const v1::Entity* entity_;
  SharedChunk whole_;
  std::optional<bool> is_personal_;
  SharedChunk for_players_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_SHARED_EVENT_H_
