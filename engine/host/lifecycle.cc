#include "engine/host/lifecycle.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "common/names.h"
#include "engine/commands/open_world.h"
#include "engine/commands/parse_command.h"
#include "engine/host/moves.h"
#include "engine/transit/departure.h"
#include "engine/upgrade/upgrade.h"
#include "google/protobuf/util/time_util.h"
#include "protocol/errors.h"
#include "protocol/homes.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

// How long an expiring world waits for its characters to reach their homes.
constexpr Micros kTimeToPark = std::chrono::seconds(5);

void Render(const std::vector<Finding>& findings,
            google::protobuf::RepeatedPtrField<v1::Consequence>& out) {
  constexpr size_t kMaxFindings = 10'000;
  for (const Finding& finding : absl::MakeSpan(findings).subspan(0, kMaxFindings)) {
    v1::Consequence& consequence = *out.Add();
    consequence.set_text(finding.text);
    consequence.set_count(finding.count);
    consequence.set_entity(finding.entity);
  }
}

std::vector<std::string> CharactersIn(const LiveWorld& world) {
  std::vector<std::string> names;
  for (const Entity* entity : world.engine->state().All()) {
    if (entity->placement().character != 0) names.push_back(entity->name());
  }
  return names;
}

absl::Status RequireNoCharacter(const PendingCommit& commit) {
  const std::vector<std::string> names = CharactersIn(commit.world());
  if (IsHome(commit.id())) {
    const internal::LastLocation& last = commit.world().header.last_location();
    if (!names.empty()) {
      return absl::FailedPreconditionError(
          absl::StrCat("world: is the home of ", Quoted(last.entity()),
                       ", who is parked there; use force to delete the character"));
    }
    if (last.world().empty() || last.world() == commit.id()) return absl::OkStatus();
    return absl::FailedPreconditionError(
        absl::StrCat("world: is the home of ", Quoted(last.entity()), ", who is playing in ",
                     Quoted(last.world()), "; to delete the character, park it and use force"));
  }
  if (names.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "world: has ",
      names.size() == 1 ? "the character " : absl::StrCat(names.size(), " characters, such as "),
      Quoted(names.front()), "; park each first, or use force to lose them"));
}

// What waits in an inbox is still its sender's, and must not be deleted with the world. A call
// sends only so many letters back.
void ReturnLetters(PendingCommit& commit) {
  constexpr size_t kMostAtOnce = 1000;
  if (commit.world().engine == nullptr || commit.world().header.isolated()) return;
  World& engine = *commit.world().engine;
  std::vector<internal::Operation> returns;
  for (const Entity* entity : engine.state().All()) {
    for (const Letter& letter : entity->inbox()) {
      if (!letter.mail->returnable() || returns.size() == kMostAtOnce) continue;
      v1::ReturnMail& back = *returns.emplace_back().mutable_command()->mutable_return_mail();
      back.set_entity(entity->name());
      back.set_letter(ToString(letter.mail->id));
    }
  }
  for (internal::Operation& operation : returns) {
    const RequestId id = commit.Random128();
    ToRecord(id, *operation.mutable_request_id());
    if (const absl::StatusOr<Command> command = ParseCommand(operation.command(), engine.pack());
        command.ok())
      commit.Run(operation, [&] { return engine.Execute(*command, id); });
  }
}

absl::StatusOr<Time> DateOf(const v1::CreateWorldRequest& request, Micros now) {
  if (!request.has_date()) return now;
  if (request.clock() != v1::CLOCK_MANUAL)
    return absl::InvalidArgumentError(
        "date: is for a manual clock; a real-time world has the real date");
  const google::protobuf::Timestamp& date = request.date();
  const auto seconds = static_cast<double>(date.seconds());
  if (seconds < ToSeconds(kEarliestDate) || seconds >= ToSeconds(kLatestDate) || date.nanos() < 0 ||
      date.nanos() > 999'999'999)
    return absl::InvalidArgumentError("date: must be from 1971 to 2200");
  return std::chrono::seconds(date.seconds()) + Time(date.nanos() / 1000);
}

void NotePackName(PendingCommit& commit, const internal::Operation& upgrade) {
  const std::string& name = upgrade.pack_name();
  if (upgrade.upgrade_world().dry_run() || name.empty() ||
      name == commit.world().header.pack_name())
    return;
  commit.world().header.set_pack_name(name);
  commit.NoteChange();
}

}  // namespace

absl::Status RequireFreeId(const PendingCommit& commit) {
  if (!commit.world().exists) return commit.world().fault;
  return absl::AlreadyExistsError(absl::StrCat("world: ", Quoted(commit.id()), " already exists"));
}

absl::Status RequireNoPendingDeparture(const LiveWorld& world, bool of_mail) {
  for (const auto& [id, move] : world.moves) {
    if (move.stage() != internal::StoredMove::STAGE_ANSWERED && (of_mail || !move.has_shipment()))
      return Unsettled(move);
  }
  return absl::OkStatus();
}

absl::Status CreateWorld(PendingCommit& commit, const internal::Operation& operation,
                         const PackOrError& pack) {
  ABSL_RETURN_IF_ERROR(RequireFreeId(commit));
  ABSL_RETURN_IF_ERROR(pack.status());
  const v1::CreateWorldRequest& request = operation.create_world();
  ABSL_ASSIGN_OR_RETURN(const Time date, DateOf(request, commit.now()));
  const Opening opening{request.seed().value(), operation.seeded() ? 0 : commit.Random128(),
                        commit.Random64(), date, request.experience()};
  ABSL_ASSIGN_OR_RETURN(std::unique_ptr<World> engine,
                        OpenWorld(*pack, opening, commit.options().budget));
  internal::StoredWorld header;
  header.set_pack_name(operation.pack_name());
  header.set_seeded(operation.seeded());
  header.set_clock(request.clock() == v1::CLOCK_MANUAL ? v1::CLOCK_MANUAL : v1::CLOCK_REAL_TIME);
  header.set_expire_after_us(
      google::protobuf::util::TimeUtil::DurationToMicroseconds(request.expire_after()));
  header.set_recorded(request.record());
  header.set_isolated(request.isolated());
  commit.Create(std::move(engine), std::move(header));

  internal::StoredChange& change = commit.JournalAsDone(FromRecord(operation.request_id()));
  change.set_pack_id((*pack)->id);
  change.set_created(true);
  change.set_seed(request.seed().value());
  change.set_experience(request.experience());
  return absl::OkStatus();
}

// It spawns in a world that is never stored, and goes home from there as a parked entity does.
absl::Status CreateCharacter(PendingCommit& commit, const internal::Operation& operation,
                             const PackOrError& pack) {
  ABSL_RETURN_IF_ERROR(commit.world().fault);
  ABSL_RETURN_IF_ERROR(pack.status());
  v1::Command message;
  const std::string& name =
      (*message.mutable_spawn() = operation.create_character().spawn()).entity();
  if (commit.world().header.has_last_location()) {
    return absl::AlreadyExistsError(
        absl::StrCat("spawn.entity: ", Quoted(name),
                     " is already a character, or was one; to use the ID again, delete its home"));
  }
  ABSL_ASSIGN_OR_RETURN(const Command spawn, ParseCommand(message, **pack));
  ABSL_ASSIGN_OR_RETURN(
      const std::unique_ptr<World> nursery,
      OpenWorld(*pack, {commit.Random64(), commit.Random128(), commit.Random64(), commit.now()},
                commit.options().budget));
  nursery->mutable_state().mail_closed = true;
  const auto refused = [](const Refusal& why) {
    return absl::FailedPreconditionError("spawn: " + why.message);
  };
  if (const MaybeRefusal refusal = nursery->Execute(spawn, 0).refusal) return refused(*refusal);
  OrRefusal<internal::StoredParcel> parcel = Depart(*nursery, name, 0, commit.id());
  if (!parcel.ok()) return refused(parcel.refusal());

  internal::StoredMove move;
  move.set_id(RequestIdOf(operation));
  move.mutable_transfer()->set_entity(name);
  *move.mutable_parcel() = std::move(*parcel);
  internal::StoredChange change;
  if (const MaybeRefusal refusal = AdmitEntity(commit, move, *pack, change))
    return refused(*refusal);
  commit.JournalAsDone(FromRecord(operation.request_id())) = std::move(change);
  commit.TakeEvents();
  return absl::OkStatus();
}

absl::Status UpgradeWorld(PendingCommit& commit, const internal::Operation& operation,
                          const PackOrError& pack, v1::UpgradeWorldResponse& out) {
  const LiveWorld& world = commit.world();
  ABSL_RETURN_IF_ERROR(world.RequireEngine());
  ABSL_RETURN_IF_ERROR(pack.status());
  if ((*pack)->id == world.header.pack_id()) {
    NotePackName(commit, operation);
    return absl::OkStatus();
  }
  ABSL_RETURN_IF_ERROR(RequireNoPendingDeparture(world, /*of_mail=*/false));
  if (operation.has_needed_by())
    ABSL_RETURN_IF_ERROR(ParseCommand(operation.needed_by(), **pack).status());
  ABSL_ASSIGN_OR_RETURN(Upgraded upgraded,
                        Upgrade(*world.engine, *pack, OnLossIn(commit.id()), kLargeWorld));
  Render(upgraded.changes, *out.mutable_changes());
  Render(upgraded.losses, *out.mutable_losses());
  if (operation.upgrade_world().dry_run()) return absl::OkStatus();
  ABSL_RETURN_IF_ERROR(LossesOf(upgraded));
  commit.JournalAsDone(FromRecord(operation.request_id())).set_pack_id((*pack)->id);
  commit.ChangePack(std::move(upgraded.world), upgraded.events);
  NotePackName(commit, operation);
  return absl::OkStatus();
}

// The moves of a world that does not load can never settle, so force overrides those too.
absl::Status DeleteWorld(PendingCommit& commit, const internal::Operation& operation) {
  const LiveWorld& world = commit.world();
  if (!world.exists) return world.RequireEngine();
  const bool force = operation.delete_world().force();
  if (!world.moves.empty() && !(force && world.engine == nullptr))
    return Unsettled(world.moves.begin()->second);
  // An unloadable world may only be missing its pack, and its entities cannot be checked.
  if (!force && world.engine == nullptr && IsHome(commit.id())) {
    return absl::FailedPreconditionError(
        "world: is a character's home, and does not load; use force to delete the character");
  }
  if (!force && world.engine != nullptr) ABSL_RETURN_IF_ERROR(RequireNoCharacter(commit));
  ReturnLetters(commit);
  if (world.engine != nullptr && !world.moves.empty())
    return Unsettled(world.moves.begin()->second);
  commit.Delete(FromRecord(operation.request_id()));
  return absl::OkStatus();
}

void ExpireWorld(PendingCommit& commit, ExpiryExtension extend) {
  LiveWorld& world = commit.world();
  if (commit.now() < world.Expiry().value_or(Micros::max())) return;
  world.expiry_extended_until =
      extend(Micros(world.header.expires_at_us()), Micros(world.header.expire_after_us()));
  if (commit.now() < world.expiry_extended_until) {
    commit.NoteChange();  // The commit reschedules the world in the due index.
    return;
  }
  if (!commit.room().outbox_full.ok()) {
    world.header.set_expires_at_us((commit.now() + kTimeToPark).count());
    commit.NoteChange();
    return;
  }

  commit.entries().SetCause(nullptr, "expiry");
  const std::vector<std::string> characters = CharactersIn(world);
  if (characters.empty()) ReturnLetters(commit);
  if (characters.empty() && world.moves.empty()) {
    commit.Delete(0);
    return;
  }
  world.header.set_expires_at_us((commit.now() + kTimeToPark).count());
  commit.NoteChange();
  for (const std::string& name : characters) {
    internal::Operation park;
    const RequestId id = commit.Random128();
    ToRecord(id, *park.mutable_request_id());
    park.mutable_command()->mutable_park()->set_entity(name);
    if (const absl::StatusOr<v1::Transfer> transfer = AcceptTransfer(commit, park.command());
        transfer.ok())
      commit.Run(park, [&] { return BeginMove(commit, id, *transfer); });
  }
}

}  // namespace arbiter::engine
