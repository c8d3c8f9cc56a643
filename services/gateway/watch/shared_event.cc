#include "services/gateway/watch/shared_event.h"

namespace arbiter::gateway {

SharedChunk SharedEvent::Whole() {
  if (whole_ == nullptr) whole_ = ChunkOf(event_);
  return whole_;
}

SharedChunk SharedEvent::ShownBy(const Redactor& redactor) {
  if (redactor.player().empty()) return Whole();
  if (!is_personal_) is_personal_ = DiffersBetweenPlayers(world_, event_);
  if (*is_personal_ || for_players_ == nullptr)
    for_players_ = ChunkOf(redactor.Show(world_, event_));
  return for_players_;
}

}  // namespace arbiter::gateway
