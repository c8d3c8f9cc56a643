// Removes what a player may not see.
//
// What is left of an entity depends only on the world's present state, so a snapshot and the events
// since an earlier one agree. In particular, an entity is named only while it is in the world and
// the player can see it.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_REDACTOR_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_REDACTOR_H_

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "arbiter/v1/event.pb.h"
#include "services/gateway/watch/world_view.h"

namespace arbiter::gateway {

// How much of an entity a watcher gets.
struct Sight {
  bool entity = false;
  bool effects = false;
  bool own = false;

  bool operator==(const Sight&) const = default;
};

class Redactor {
 public:
  // With an empty `player`, the redactor removes nothing.
  explicit Redactor(std::string player) : player_(std::move(player)) {}

  const std::string& player() const { return player_; }

  // `ties` is null for an entity that is not in the world.
  Sight SightOf(const v1::Ties* ties) const;
  bool Sees(const v1::Entity* entity) const {
    return entity != nullptr && SightOf(&entity->ties()).entity;
  }

  v1::Entity Show(const WorldView& world, const v1::Entity& entity) const;
  // Whether the player gets `event`, given `sight` of its entity. Unknown kinds are hidden.
  bool Passes(const WorldView& world, const v1::Event& event, Sight sight) const;
  void Redact(const WorldView& world, v1::Event& event) const;

 private:
  void HideIfInvisible(const WorldView& world, std::string& id) const;

  std::string player_;
};

// Whether Redact can give different results for different players. It leaves the event as it is.
bool DiffersBetweenPlayers(const WorldView& world, v1::Event& event);

// A refusal's message can reveal anything the rules read, and a fault's can reveal server details.
void RedactMessage(v1::Refusal& refusal);
void RedactMessage(v1::Outcome& outcome);
absl::Status WithRedactedMessage(absl::Status status);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_REDACTOR_H_
