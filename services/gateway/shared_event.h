// An event on its way to filtered watchers. It is encoded once for all servers, and once for all
// players, unless it differs between them.

#ifndef ARBITER_SERVICES_GATEWAY_SHARED_EVENT_H_
#define ARBITER_SERVICES_GATEWAY_SHARED_EVENT_H_

#include <optional>

#include "services/gateway/censor.h"
#include "services/gateway/mirror.h"
#include "services/gateway/update.h"

namespace arbiter::gateway {

class SharedEvent {
 public:
  // It must not outlast either, nor any change to the mirror.
  SharedEvent(const Mirror& world, const v1::Event& event)
      : world_(world), event_(event), entity_(world.Find(event.entity())) {}

  const v1::Event& get() const { return event_; }
  // Null unless it has one that is in the world.
  const v1::Entity* entity() const { return entity_; }

  SharedPiece Whole();
  SharedPiece ShownBy(const Censor& censor);

 private:
  const Mirror& world_;
  const v1::Event& event_;
  const v1::Entity* entity_;
  SharedPiece whole_;
  std::optional<bool> is_personal_;
  SharedPiece for_players_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_SHARED_EVENT_H_
