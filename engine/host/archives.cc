#include "engine/host/archives.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "arbiter/internal/storage.writer.h"
#include "engine/host/archive_file.h"
#include "engine/host/compression.h"
#include "engine/host/lifecycle.h"
#include "engine/host/records.h"
#include "engine/storage/load.h"
#include "engine/storage/save.h"
#include "engine/storage/walk.h"
#include "engine/transit/arrival.h"
#include "engine/transit/departure.h"
#include "engine/transit/parcel.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

absl::Status ToStatus(const Refusal& refusal) {
  using enum Reason;
  const absl::StatusCode code = refusal.reason == kMissingEntity
                                    ? absl::StatusCode::kNotFound
                                    : absl::StatusCode::kFailedPrecondition;
  return {refusal.reason == kEntityExists ? absl::StatusCode::kAlreadyExists : code,
          "entity: " + refusal.message};
}

absl::Status ImportWorld(PendingCommit& commit, const internal::Archive& archive,
                         const PackOrError& pack) {
  ABSL_RETURN_IF_ERROR(RequireFreeId(commit));
  if (!HasSoundTimes(archive.header()))
    return absl::InvalidArgumentError("archive: one of its times is out of bounds");
  ABSL_ASSIGN_OR_RETURN(std::vector<internal::StoredEntity> entities, EntitiesOf(archive));
  // The original may live on, so these are other items.
  const uint64_t salt = commit.Random64();
  for (internal::StoredEntity& entity : entities) {
    ReplaceInstanceIds(entity, salt);
    entity.clear_character();
    entity.clear_moves();
    entity.clear_bounds_held();
  }
  // Worlds imported from the same export must not get the same random rolls.
  internal::StoredCounters counters = CountersOf(archive.world(), archive.header());
  counters.set_origin(counters.origin() ^ salt);
  if (!counters.roll_key().empty()) counters.set_roll_key(FormatRequestId(commit.Random128()));
  // A real-time world goes on from where it stopped, but at today's date.
  if (archive.header().clock() != v1::CLOCK_MANUAL)
    counters.set_epoch_us(
        (commit.now() - std::clamp(Time(counters.real_us()), Time(0), kEndOfTime)).count());
  absl::StatusOr<std::unique_ptr<World>> engine =
      LoadWorld(*pack, counters, entities, commit.options().budget);
  if (!engine.ok())
    return absl::InvalidArgumentError(absl::StrCat("archive: ", engine.status().message()));
  internal::StoredWorld header;
  header.set_clock(archive.header().clock());
  header.set_pack_name(archive.header().pack_name());
  header.set_seeded(archive.header().seeded());
  header.set_isolated(archive.header().isolated());
  header.set_expire_after_us(archive.header().expire_after_us());
  commit.Create(*std::move(engine), std::move(header));
  for (const internal::StoredRequest& request : archive.running_requests()) commit.Adopt(request);
  return absl::OkStatus();
}

absl::Status ImportEntity(PendingCommit& commit, const internal::Operation& operation,
                          const PackOrError& pack, internal::StoredLanding& landing) {
  ABSL_RETURN_IF_ERROR(commit.world().RequireEngine());
  ABSL_RETURN_IF_ERROR(CheckTransfer("", operation.import().transfer()));
  if (operation.import().archive().parcel().entities().empty())
    return absl::InvalidArgumentError("archive: has no entity");
  World& engine = *commit.world().engine;
  const OrRefusal<internal::StoredParcel> parcel =
      UpgradeParcel(operation.import().archive().parcel(), *pack, engine.shared_pack(),
                    engine.limits(), commit.SecretsForParcel());
  if (!parcel.ok()) return ToStatus(parcel.refusal());
  *landing.mutable_parcel() = *parcel;
  ReplaceInstanceIds(*landing.mutable_parcel(), commit.Random64());
  Address(operation.import().transfer(), *landing.mutable_parcel());
  landing.mutable_offline()->set_value(false);
  const MaybeRefusal refusal = Arrive(engine, landing, FromRecord(operation.request_id()));
  if (refusal) return ToStatus(*refusal);
  commit.entries().NoteArrival(nullptr, engine.pack(), landing.parcel());
  commit.KeepAwake();
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<internal::Archive> Export(const LiveWorld& world, const std::string& entity) {
  internal::Archive archive;
  archive.set_format(kStoredFormat);
  archive.set_world(world.id);
  if (!entity.empty()) {
    OrRefusal<internal::StoredParcel> parcel = CopyOut(*world.engine, entity);
    if (!parcel.ok()) return ToStatus(parcel.refusal());
    *archive.mutable_parcel() = std::move(*parcel);
    return archive;
  }
  ABSL_RETURN_IF_ERROR(RequireNoPendingDeparture(world, /*of_mail=*/true));
  const WorldState& state = world.engine->state();
  *archive.mutable_header() = world.header;
  Save(state.counters(), *archive.mutable_header()->mutable_counters());
  {
    PageWriter pages(*archive.mutable_entity_pages());
    for (const Entity* each : state.All()) {
      if (!each->departed() || each->referred_to())
        Save(*each, state.pack(), Writer<internal::Archive>(pages.Next()).add_entities());
    }
  }
  for (const auto& [id, request] : world.requests.running())
    *archive.add_running_requests() = request;
  return archive;
}

absl::Status Import(PendingCommit& commit, const internal::Operation& operation,
                    const PackOrError& pack) {
  ABSL_RETURN_IF_ERROR(pack.status());
  const internal::Archive& archive = operation.import().archive();
  internal::StoredLanding landing;
  ABSL_RETURN_IF_ERROR(archive.has_parcel() ? ImportEntity(commit, operation, pack, landing)
                                            : ImportWorld(commit, archive, pack));
  internal::StoredChange& change = commit.JournalAsDone(FromRecord(operation.request_id()));
  if (archive.has_parcel()) *change.mutable_landing() = std::move(landing);
  commit.TakeEvents();
  return absl::OkStatus();
}

}  // namespace arbiter::engine
