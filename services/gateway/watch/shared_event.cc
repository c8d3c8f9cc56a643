#include "services/gateway/watch/shared_event.h"

#include <array>
#include <cstddef>

#include "google/protobuf/arena.h"
#include "protocol/compact_events.h"

namespace arbiter::gateway {

SharedChunk ChunkOf(v1::Event& event, Form form) {
  if (form != Form::kPlain) Compact(event, form == Form::kCompactFollowing);
  return ChunkOf(event);
}

SharedChunk SharedEvent::ShownBy(const Redactor& redactor, Form form) {
  const bool is_player = !redactor.player().empty();
  SharedChunk& shared = (is_player ? for_players_ : for_servers_)[static_cast<size_t>(form)];
  if (shared != nullptr && !(is_player && is_personal_)) return shared;

  alignas(std::max_align_t) std::array<char, 2048> memory;  // NOLINT(*-member-init): an arena's.
  google::protobuf::Arena arena(memory.data(), memory.size());
  v1::Event& shown = *google::protobuf::Arena::Create<v1::Event>(&arena, event_);
  if (is_player) is_personal_ = DiffersBetweenPlayers(world_, shown);
  redactor.Redact(world_, shown);
  return shared = ChunkOf(shown, form);
}

}  // namespace arbiter::gateway
