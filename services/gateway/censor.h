// Removes what a player may not see.
//
// What is left of an entity depends only on the world's present state, so a snapshot and the events
// since an earlier one agree. In particular, an entity is named only while it is in the world and
// the player can see it.

#ifndef ARBITER_SERVICES_GATEWAY_CENSOR_H_
#define ARBITER_SERVICES_GATEWAY_CENSOR_H_

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "arbiter/v1/event.pb.h"
#include "services/gateway/mirror.h"

namespace arbiter::gateway {

// How much of an entity a watcher gets.
struct Sight {
  bool entity = false;
  bool effects = false;
  bool own = false;

  bool operator==(const Sight&) const = default;
};

class Censor {
 public:
  // With no player, it removes nothing.
  explicit Censor(std::string player) : player_(std::move(player)) {}

  const std::string& player() const { return player_; }

  // `ties` is null for an entity that is not in the world.
  Sight SightOf(const v1::Ties* ties) const;
  bool Sees(const v1::Entity* entity) const {
    return entity != nullptr && SightOf(&entity->ties()).entity;
  }

  v1::Entity Show(const Mirror& world, const v1::Entity& entity) const;
  // For an event of an entity that it has that sight of. A kind that it does not know is hidden.
  bool Passes(const Mirror& world, const v1::Event& event, Sight sight) const;
  v1::Event Show(const Mirror& world, const v1::Event& event) const;

 private:
  void HideStranger(const Mirror& world, std::string& id) const;

  std::string player_;
};

// Whether Show can give one player something else than it gives another.
bool DiffersBetweenPlayers(const Mirror& world, v1::Event event);

// A refusal's message can tell of anything that the rules read, and a fault's of the services.
void Reword(v1::Refusal& refusal);
void Reword(v1::Outcome& outcome);
absl::Status Reworded(absl::Status status);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CENSOR_H_
