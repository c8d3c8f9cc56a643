#include "engine/host/support.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/commands/parse_command.h"
#include "engine/host/lifecycle.h"
#include "engine/host/receipts.h"
#include "engine/transit/arrival.h"
#include "engine/transit/departure.h"
#include "engine/transit/parcel.h"
#include "engine/transit/restore_plan.h"
#include "protocol/homes.h"

namespace arbiter::engine {
namespace {

absl::Status CannotRestore(const Refusal& why) {
  return absl::FailedPreconditionError("save: cannot be restored: " + why.message);
}

absl::Status CheckRestorable(PendingCommit& commit, const internal::Operation::Restore& restore) {
  const LiveWorld& world = commit.world();
  if (!IsHome(world.id))
    return absl::FailedPreconditionError(absl::StrCat("character: ", Quoted(restore.entity()),
                                                      " is playing in ", Quoted(world.id),
                                                      "; park it first"));
  ABSL_RETURN_IF_ERROR(commit.room().full);
  ABSL_RETURN_IF_ERROR(commit.room().outbox_full);
  ABSL_RETURN_IF_ERROR(RequireNoPendingDeparture(world, /*of_mail=*/false));
  if (world.header.last_entry_sequence() > restore.as_of() || commit.entries().has_entries())
    return absl::AbortedError("character: has changed since its history was read");
  return absl::OkStatus();
}

absl::Status Replace(PendingCommit& commit, const std::string& name,
                     internal::StoredParcel restored, RequestId id) {
  World& engine = *commit.world().engine;
  const OrRefusal<internal::StoredParcel> left = Depart(engine, name, 0, commit.id());
  if (!left.ok()) return CannotRestore(left.refusal());
  commit.NoteChange();
  commit.TakeEvents();
  for (const std::string& each : NamesIn(*left)) engine.mutable_state().Unreserve(each);

  internal::StoredEntity& character = *restored.mutable_entities(0);
  character.set_player(left->entities(0).player());
  character.set_character(left->entities(0).character());
  character.set_moves(left->entities(0).moves() + 1);
  internal::StoredLanding landing;
  landing.set_at_home(true);
  landing.mutable_offline()->set_value(true);
  *landing.mutable_parcel() = std::move(restored);
  if (const MaybeRefusal refusal = Arrive(engine, landing, 0)) {
    *landing.mutable_parcel() = *left;
    landing.set_returning(true);
    CHECK(!Arrive(engine, landing, 0)) << "a character that has just left cannot come back";
    commit.TakeEvents();
    return CannotRestore(*refusal);
  }

  PendingEntries& entries = commit.entries();
  entries.Save(*left, v1::Save::REASON_BEFORE_RESTORE);
  entries.NoteCharacter(v1::Entry::KIND_CHARACTER_RESTORED, landing.parcel(), "", id);
  entries.NoteArrival(&*left, engine.pack(), landing.parcel());
  commit.world().header.mutable_last_location()->set_moves(landing.parcel().entities(0).moves());
  commit.JournalAsDone(id);
  commit.KeepAwake();
  commit.TakeEvents();
  return absl::OkStatus();
}

}  // namespace

absl::Status RestoreCharacter(PendingCommit& commit, const internal::Operation& operation,
                              const PackOrError& pack, v1::RestoreCharacterResponse& out) {
  const internal::Operation::Restore& restore = operation.restore();
  const RequestId id = FromRecord(operation.request_id());
  if (commit.world().requests.Find(id)) return absl::OkStatus();
  ABSL_ASSIGN_OR_RETURN(const Entity* character, FindCharacter(commit.world(), restore.entity()));
  ABSL_RETURN_IF_ERROR(pack.status());
  if (restore.parcel().entities().empty() ||
      FormatRequestId(character->placement().character) != restore.character())
    return absl::FailedPreconditionError("save: is of an earlier character that had this ID");
  if (!restore.dry_run()) ABSL_RETURN_IF_ERROR(CheckRestorable(commit, restore));

  World& engine = *commit.world().engine;
  const OrRefusal<internal::StoredParcel> now = CopyAsItIs(engine, restore.entity());
  const OrRefusal<internal::StoredParcel> saved =
      UpgradeParcel(restore.parcel(), *pack, engine.shared_pack(), engine.limits(),
                    commit.SecretsForParcel(), OnLoss::kSetAside);
  if (!now.ok() || !saved.ok()) return CannotRestore(now.ok() ? saved.refusal() : now.refusal());
  ABSL_ASSIGN_OR_RETURN(RestorePlan plan, PlanRestore(engine.shared_pack(), engine.limits(),
                                                      commit.Random128(), *now, *saved, restore));
  out.mutable_differences()->Assign(plan.differences.begin(), plan.differences.end());
  return restore.dry_run() ? absl::OkStatus()
                           : Replace(commit, restore.entity(), std::move(plan.parcel), id);
}

absl::Status EraseSubject(PendingCommit& commit, const internal::Operation::Erase& erase,
                          internal::OperationResult::Erased& out) {
  ABSL_RETURN_IF_ERROR(commit.world().RequireEngine());
  World& engine = *commit.world().engine;
  std::vector<std::string> names;
  for (const Entity* entity : engine.state().All()) {
    if (entity->placement().player != erase.subject()) continue;
    entity->placement().character != 0 ? out.add_characters(entity->name())
                                       : names.push_back(entity->name());
  }

  for (const std::string& name : names) {
    internal::Operation despawn;
    ToRecord(commit.Random128(), *despawn.mutable_request_id());
    despawn.mutable_command()->mutable_despawn()->set_entity(name);
    ABSL_ASSIGN_OR_RETURN(const Command command, ParseCommand(despawn.command(), engine.pack()));
    commit.Run(despawn, [&] { return engine.Execute(command, FromRecord(despawn.request_id())); });
  }
  out.set_dropped_replay_log(commit.world().header.recorded() &&
                             (erase.drop_replay_log() || !names.empty()));
  if (out.dropped_replay_log()) commit.DropReplayLog();
  return absl::OkStatus();
}

}  // namespace arbiter::engine
