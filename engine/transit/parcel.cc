#include "engine/transit/parcel.h"

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/commands/field_reader.h"
#include "engine/render/render.h"
#include "engine/storage/load.h"
#include "engine/storage/save.h"
#include "engine/upgrade/upgrade.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

Position PointOf(const v1::Position& point) { return {point.x(), point.y(), point.z()}; }

Refusal Incompatible(std::string_view why) {
  return {.reason = Reason::kIncompatible, .message = std::string(why)};
}

}  // namespace

absl::StatusOr<std::unique_ptr<World>> OpenParcel(const internal::StoredParcel& parcel,
                                                  std::shared_ptr<const Pack> pack,
                                                  const BudgetLimits& limits,
                                                  ParcelSecrets secrets) {
  internal::StoredCounters counters;
  counters.set_time_us(parcel.time_us());
  counters.set_real_us(parcel.time_us());
  // A parcel of format 1 has no date, and its pack reads none.
  counters.set_epoch_us(std::clamp(Time(parcel.wall_time_us()), Time(0), kEndOfTime).count() -
                        std::clamp(Time(parcel.time_us()), Time(0), kEndOfTime).count());
  counters.set_calendar_us(parcel.wall_time_us());
  counters.set_serial(parcel.serial());
  counters.set_roll_key(FormatRequestId(secrets.rolls));
  counters.set_origin(KeyedBits(secrets.items, 0));  // Rolls count from 1.
  return LoadWorld(std::move(pack), counters,
                   std::vector(parcel.entities().begin(), parcel.entities().end()), limits);
}

void CloseParcel(const WorldState& state, internal::StoredParcel& parcel) {
  const uint64_t traveller = parcel.entities(0).serial();
  std::vector<internal::StoredEntity> entities = SaveEntities(state);
  absl::c_stable_partition(
      entities, [&](const internal::StoredEntity& each) { return each.serial() == traveller; });
  parcel.set_pack_id(state.pack().id);
  parcel.set_serial(state.counters().serial);
  parcel.mutable_entities()->Assign(entities.begin(), entities.end());
}

OrRefusal<internal::StoredParcel> UpgradeParcel(internal::StoredParcel parcel,
                                                std::shared_ptr<const Pack> from,
                                                const std::shared_ptr<const Pack>& to,
                                                const BudgetLimits& limits, ParcelSecrets secrets,
                                                OnLoss on_loss) {
  if (from == to) return parcel;
  const absl::StatusOr<std::unique_ptr<World>> alone =
      OpenParcel(parcel, std::move(from), limits, secrets);
  if (!alone.ok()) return Incompatible(alone.status().message());
  const absl::StatusOr<Upgraded> upgraded = Upgrade(**alone, to, on_loss);
  if (!upgraded.ok()) return Incompatible(upgraded.status().message());
  if (upgraded->world == nullptr)
    return Incompatible("the other world has another pack\n" + ToString(upgraded->losses));

  const WorldState& state = upgraded->world->state();
  if (state.FindPresent(EntityId{parcel.entities(0).serial()}) == nullptr)
    return Incompatible("the other world's pack would despawn it");
  CloseParcel(state, parcel);
  return parcel;
}

absl::Status CheckTransfer(std::string_view message, const v1::Transfer& transfer) {
  FieldReader in;
  in.Enter(message);
  in.Id("entity", transfer.entity());
  if (transfer.has_position()) in.Point("position", transfer.position());
  if (transfer.has_facing()) in.Direction("facing", transfer.facing());
  return in.error();
}

void Address(const v1::Transfer& transfer, internal::StoredParcel& parcel) {
  internal::StoredEntity* body = parcel.mutable_entities(0);
  body->set_id(transfer.entity());
  for (internal::StoredEntity& entity : *parcel.mutable_entities()) {
    if (entity.serial() == parcel.entities(0).avatar()) body = &entity;
  }
  if (transfer.has_facing()) Render(Unit(PointOf(transfer.facing())), *body->mutable_facing());
  if (!transfer.has_position()) return;
  const Position offset = PointOf(transfer.position()) - PointOf(body->position());
  for (internal::StoredEntity& entity : *parcel.mutable_entities()) {
    if (entity.has_position() && !entity.has_departed_at_us())
      Render(PointOf(entity.position()) + offset, *entity.mutable_position());
  }
  *body->mutable_position() = transfer.position();
}

}  // namespace arbiter::engine
