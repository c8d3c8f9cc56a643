// An event on its way to filtered watchers. It is encoded once for all servers and once for all
// players, unless it differs between them, in each form that some watcher takes.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_SHARED_EVENT_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_SHARED_EVENT_H_

#include <array>
#include <cstdint>

#include "services/gateway/watch/redactor.h"
#include "services/gateway/watch/update.h"

namespace arbiter::gateway {

// The last is for an event with the same audience, time and request as the one before it.
enum class Form : uint8_t { kPlain, kCompact, kCompactFollowing };

// The event is left in that form.
SharedChunk ChunkOf(v1::Event& event, Form form);

class SharedEvent {
 public:
  // The object must not outlive `world` or `event`, or be used after the world changes.
  SharedEvent(const WorldView& world, const v1::Event& event) : world_(world), event_(event) {}

  const v1::Event& get() const { return event_; }
  SharedChunk ShownBy(const Redactor& redactor, Form form);

 private:
  const WorldView& world_;
  const v1::Event& event_;
  bool is_personal_ = false;
  // By Form.
  std::array<SharedChunk, 3> for_servers_;
  std::array<SharedChunk, 3> for_players_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_SHARED_EVENT_H_
