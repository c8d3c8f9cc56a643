// Converts a world to another version of its pack, newer or older. docs/operate/upgrades.md says
// what happens to each kind of state. The upgrade works on a copy, in the three stages of prune.h,
// translate.h and reconcile.h, so a refusal and a dry run need no undoing.
//
//   ABSL_ASSIGN_OR_RETURN(Upgraded upgraded, Upgrade(*world, pack));
//   if (upgraded.world != nullptr) world = std::move(upgraded.world);

#ifndef ARBITER_ENGINE_UPGRADE_UPGRADE_H_
#define ARBITER_ENGINE_UPGRADE_UPGRADE_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "arbiter/v1/event.pb.h"
#include "engine/rules/world/world.h"
#include "engine/upgrade/findings.h"

namespace arbiter::engine {

struct Upgraded {
  std::unique_ptr<World> world;  // Flushed. Null if there are losses.
  std::vector<Finding> changes;
  std::vector<Finding> losses;
  // The events that take a watcher from the old world to the new one.
  std::vector<v1::Event> events;
};

// The world must have no timers due, and no entity ID reserved. If the new world has more than
// `most_entities_to_describe`, the events leave out how its entities have changed.
absl::StatusOr<Upgraded> Upgrade(const World& world, const std::shared_ptr<const Pack>& pack,
                                 OnLoss on_loss = OnLoss::kRefuse,
                                 size_t most_entities_to_describe = kMaxEntities);

// Returns a FAILED_PRECONDITION error that names each loss.
absl::Status LossesOf(const Upgraded& upgraded);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_UPGRADE_H_
