// Operations on a parcel while it is between two worlds.

#ifndef ARBITER_ENGINE_TRANSIT_PARCEL_H_
#define ARBITER_ENGINE_TRANSIT_PARCEL_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "arbiter/internal/stored_state.pb.h"
#include "arbiter/v1/command.pb.h"
#include "engine/rules/world/world.h"
#include "engine/upgrade/findings.h"

namespace arbiter::engine {

// For the rolls that a conversion makes, and for the IDs of its items.
struct ParcelSecrets {
  RollKey rolls = 0;
  RollKey items = rolls;
};

// Loads the parcel into a world of its own.
absl::StatusOr<std::unique_ptr<World>> OpenParcel(const internal::StoredParcel& parcel,
                                                  std::shared_ptr<const Pack> pack,
                                                  const BudgetLimits& limits,
                                                  ParcelSecrets secrets);

// Replaces the parcel's entities with those of such a world, in which the traveller must still be.
void CloseParcel(const WorldState& state, internal::StoredParcel& parcel);

// Converts the parcel to another version of its pack, as an upgrade would, and refuses if anything
// would be lost.
OrRefusal<internal::StoredParcel> UpgradeParcel(internal::StoredParcel parcel,
                                                std::shared_ptr<const Pack> from,
                                                const std::shared_ptr<const Pack>& to,
                                                const BudgetLimits& limits, ParcelSecrets secrets,
                                                OnLoss on_loss = OnLoss::kRefuse);

// Checks the entity's ID and the pose of a transfer. An error is INVALID_ARGUMENT.
absl::Status CheckTransfer(std::string_view message, const v1::Transfer& transfer);

// Gives the traveller the ID and the pose of a transfer that has been checked. Its followers keep
// their places around it.
void Address(const v1::Transfer& transfer, internal::StoredParcel& parcel);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_TRANSIT_PARCEL_H_
