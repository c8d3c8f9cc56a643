#include "services/gateway/shared_event.h"

namespace arbiter::gateway {

SharedPiece SharedEvent::Whole() {
  if (whole_ == nullptr) whole_ = PieceOf(event_);
  return whole_;
}

SharedPiece SharedEvent::ShownBy(const Censor& censor) {
  if (censor.player().empty()) return Whole();
  if (!is_personal_) is_personal_ = DiffersBetweenPlayers(world_, event_);
  if (*is_personal_ || for_players_ == nullptr) for_players_ = PieceOf(censor.Show(world_, event_));
  return for_players_;
}

}  // namespace arbiter::gateway
