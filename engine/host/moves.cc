#include "engine/host/moves.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/host/shipments.h"
#include "engine/render/render.h"
#include "engine/transit/arrival.h"
#include "engine/transit/departure.h"
#include "engine/transit/parcel.h"
#include "engine/upgrade/upgrade.h"
#include "protocol/errors.h"
#include "protocol/homes.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

using internal::StoredMove;

// Must be less than the shortest repeat window, which is 15 seconds.
constexpr Micros kOfferLifetime = std::chrono::seconds(10);
constexpr Micros kRetryHint = std::chrono::milliseconds(50);
constexpr size_t kMaxMoves = 10'000;

const StoredMove* FindMove(const PendingCommit& commit, const std::string& id) {
  const auto move = commit.world().moves.find(id);
  return move == commit.world().moves.end() ? nullptr : &move->second;
}

internal::StoredLanding LandingOf(const PendingCommit& commit, const StoredMove& move) {
  internal::StoredLanding landing;
  *landing.mutable_parcel() = move.parcel();
  landing.set_at_home(IsHome(commit.id()));
  if (move.real_time() && commit.world().real_time())
    landing.set_elapsed_us(std::max<int64_t>(commit.now().count() - move.left_at_us(), 0));
  return landing;
}

// A home adopts the pack of the arriving character, so parking loses nothing.
MaybeRefusal PrepareHome(PendingCommit& commit, const StoredMove& move,
                         const std::shared_ptr<const Pack>& pack, internal::StoredChange& change) {
  LiveWorld& world = commit.world();
  if (!world.exists) {
    const uint64_t seed = absl::Uint128Low64(RequestIdOrZero(move.id()));
    internal::StoredWorld header;
    header.set_clock(v1::CLOCK_REAL_TIME);
    commit.Create(std::make_unique<World>(pack,
                                          Counters{.seed = seed,
                                                   .roll_key = commit.Random128(),
                                                   .epoch = commit.now(),
                                                   .calendar = commit.now(),
                                                   .origin = commit.Random64()},
                                          commit.options().budget),
                  header);
    change.set_pack_id(pack->id);
    change.set_created(true);
    change.set_seed(seed);
    return std::nullopt;
  }
  const internal::LastLocation& last = world.header.last_location();
  if (last.character() != move.parcel().entities(0).character() && !last.world().empty() &&
      last.world() != commit.id()) {
    return Refusal{Reason::kEntityExists,
                   absl::StrCat("another ", Quoted(last.entity()), " is a character, last in ",
                                Quoted(last.world()), "; to replace it, delete the world ",
                                Quoted(commit.id()))};
  }
  // If the entity's ID is taken, the arrival will be refused, so the home must not be upgraded.
  if (pack->id == world.header.pack_id() || world.engine->state().IsTaken(move.transfer().entity()))
    return std::nullopt;
  absl::StatusOr<Upgraded> upgraded = Upgrade(*world.engine, pack, OnLossIn(commit.id()));
  if (const absl::Status lost = upgraded.ok() ? LossesOf(*upgraded) : upgraded.status(); !lost.ok())
    return Refusal{Reason::kIncompatible,
                   absl::StrCat("of what was left at its home, ", lost.message())};
  commit.ChangePack(std::move(upgraded->world), upgraded->events);
  change.set_pack_id(pack->id);
  return std::nullopt;
}

bool IsDeparture(const StoredMove& move) {
  return move.stage() == StoredMove::STAGE_LEFT && !move.has_shipment();
}

absl::Status ReceiveEntity(PendingCommit& commit, const StoredMove& move, const PackOrError& pack,
                           StoredMove& answered, internal::StoredChange& change) {
  ABSL_RETURN_IF_ERROR(pack.status());
  // The arriving character may be the one whose move out of this home has not yet settled.
  for (const auto& [id, other] : commit.world().moves) {
    if (IsHome(commit.id()) && IsDeparture(other)) return Unsettled(other);
  }
  if (const MaybeRefusal refusal = AdmitEntity(commit, move, *pack, change))
    Render(Refusal{refusal->reason, refusal->message}, **pack, *answered.mutable_refusal());
  return absl::OkStatus();
}

absl::Status Receive(PendingCommit& commit, const internal::Operation::Arrive& offer,
                     const PackOrError& pack, internal::OperationResult::Answer& answer) {
  const StoredMove& move = offer.move();
  if (FindMove(commit, move.id()) == nullptr) {
    if (commit.now() > Micros(offer.read_at_us()) + kOfferLifetime ||
        commit.world().requests.Find(RequestIdOrZero(move.id())))
      return absl::AbortedError("the offer is out of date");
    ABSL_RETURN_IF_ERROR(commit.world().fault);
    StoredMove answered = move;
    answered.clear_parcel();
    if (move.has_shipment()) answered.mutable_shipment()->Clear();
    answered.set_stage(StoredMove::STAGE_ANSWERED);
    internal::StoredChange change;
    ABSL_RETURN_IF_ERROR(move.has_shipment() ? ReceiveShipment(commit, move, answered, change)
                                             : ReceiveEntity(commit, move, pack, answered, change));
    commit.JournalAsDone(RequestIdOrZero(move.id())) = std::move(change);
    if (commit.world().engine != nullptr) commit.TakeEvents();
    commit.PutMove(answered);
  }
  const StoredMove& answered = *FindMove(commit, move.id());
  if (answered.has_refusal()) *answer.mutable_refusal() = answered.refusal();
  answer.set_absent(answered.absent());
  return absl::OkStatus();
}

void NoteLocation(PendingCommit& commit, const internal::LastLocation& news) {
  internal::StoredWorld& header = commit.world().header;
  if (header.last_location().character() != news.character() ||
      header.last_location().moves() >= news.moves())
    return;
  *header.mutable_last_location() = news;
  commit.NoteChange();
}

absl::Status Decide(PendingCommit& commit, const internal::Operation::Decide& decision) {
  const StoredMove* found = FindMove(commit, decision.id());
  if (found == nullptr || found->stage() != StoredMove::STAGE_LEFT) return absl::OkStatus();
  StoredMove move = *found;
  if (move.has_shipment()) {
    if (decision.has_refusal())
      ABSL_RETURN_IF_ERROR(
          Redirect(commit, move.shipment(), decision.refusal(), decision.absent()));
    move.mutable_shipment()->Clear();
    move.set_stage(StoredMove::STAGE_DECIDED);
    commit.PutMove(move);
    return absl::OkStatus();
  }
  World& engine = *commit.world().engine;
  internal::StoredChange change;
  for (const std::string& name : NamesIn(move.parcel())) {
    engine.mutable_state().Unreserve(name);
    change.add_freed(name);
  }
  if (decision.has_refusal()) {
    *move.mutable_refusal() = decision.refusal();
    // Warn, since a failed park may have no caller, and it keeps the world from expiring.
    if (IsHome(move.transfer().to())) {
      commit.Warn({"cannot park", move.transfer().entity(), "error", move.refusal().message()});
    }
    internal::StoredLanding& landing = *change.mutable_landing() = LandingOf(commit, move);
    landing.set_returning(true);
    if (const MaybeRefusal refusal = Arrive(engine, landing, RequestIdOrZero(move.id()))) {
      for (const std::string& name : change.freed()) engine.mutable_state().Reserve(name);
      return absl::DataLossError("an entity that was refused cannot come back: " +
                                 refusal->message);
    }
    commit.entries().NoteCharacter(v1::Entry::KIND_CHARACTER_ARRIVED, move.parcel(),
                                   move.transfer().to(), RequestIdOrZero(move.id()));
  }
  commit.AddChange(RequestIdOrZero(move.id())) = std::move(change);
  commit.TakeEvents();
  move.clear_parcel();
  move.set_stage(StoredMove::STAGE_DECIDED);
  commit.PutMove(move);
  return absl::OkStatus();
}

void Forget(PendingCommit& commit, const std::string& id) {
  if (FindMove(commit, id) == nullptr) return;
  commit.EraseMove(id);
  commit.JournalAsDone(RequestIdOrZero(id));
}

void Close(PendingCommit& commit, const std::string& id, internal::OperationResult& result) {
  if (const StoredMove* move = FindMove(commit, id);
      move != nullptr && move->stage() == StoredMove::STAGE_DECIDED) {
    Completion completion;
    if (move->has_refusal())
      completion = {Ending::kFailed, Refusal{static_cast<Reason>(move->refusal().reason()),
                                             move->refusal().message()}};
    if (!move->has_shipment())
      commit.world().engine->Complete(RequestIdOrZero(id), std::move(completion));
    commit.TakeEvents();
    commit.EraseMove(id);
  }
  if (const std::optional<internal::StoredRequest> request =
          commit.world().requests.Find(RequestIdOrZero(id)))
    *result.mutable_outcome() = request->outcome();
}

void Locate(const PendingCommit& commit, const internal::Operation::Locate& wanted,
            internal::OperationResult::Sighting& out) {
  const LiveWorld& world = commit.world();
  if (world.header.has_last_location()) *out.mutable_last() = world.header.last_location();
  const std::string& character =
      wanted.character().empty() ? out.last().character() : wanted.character();
  if (const Entity* entity = world.engine->state().FindPresent(wanted.entity());
      entity != nullptr && FormatRequestId(entity->placement().character) == character) {
    out.mutable_here()->set_state(IsHome(commit.id()) ? v1::LocateEntityResponse::STATE_PARKED
                                                      : v1::LocateEntityResponse::STATE_IN_WORLD);
    out.mutable_here()->set_player(entity->placement().player);
  }
  for (const auto& [id, move] : world.moves) {
    if (!IsDeparture(move) || move.parcel().entities(0).character() != character) continue;
    out.mutable_here()->set_state(v1::LocateEntityResponse::STATE_IN_TRANSIT);
    out.mutable_here()->set_to(move.transfer().to());
    out.mutable_here()->set_player(move.parcel().entities(0).player());
  }
  if (out.has_here()) out.mutable_here()->set_world(commit.id());
}

}  // namespace

MaybeRefusal AdmitEntity(PendingCommit& commit, const StoredMove& move,
                         const std::shared_ptr<const Pack>& pack, internal::StoredChange& change) {
  LiveWorld& world = commit.world();
  const bool is_home = IsHome(commit.id());
  if (MaybeRefusal refusal = is_home ? PrepareHome(commit, move, pack, change) : std::nullopt)
    return refusal;
  if (!world.exists)
    return Refusal{Reason::kInvalidTarget,
                   absl::StrCat("the world ", Quoted(commit.id()), " does not exist")};

  internal::StoredLanding landing = LandingOf(commit, move);
  OrRefusal<internal::StoredParcel> parcel =
      UpgradeParcel(move.parcel(), pack, world.engine->shared_pack(), world.engine->limits(),
                    commit.SecretsForParcel(), OnLossIn(move.from()));
  if (!parcel.ok()) return parcel.refusal();
  if (const int more =
          parcel->entities(0).set_aside_size() - move.parcel().entities(0).set_aside_size();
      more > 0) {
    commit.Warn({"set aside what the pack lacks", move.transfer().entity(), "name",
                 parcel->entities(0).set_aside().rbegin()->name()});
  }
  *landing.mutable_parcel() = std::move(*parcel);
  Address(move.transfer(), *landing.mutable_parcel());
  internal::StoredEntity& traveller = *landing.mutable_parcel()->mutable_entities(0);
  if (is_home && traveller.character().empty()) traveller.set_character(move.id());
  if (!traveller.character().empty()) traveller.set_moves(traveller.moves() + 1);
  if (is_home || IsHome(move.from())) landing.mutable_offline()->set_value(is_home);
  if (MaybeRefusal refusal = Arrive(*world.engine, landing, RequestIdOrZero(move.id())))
    return refusal;

  const bool is_new = move.from().empty();
  PendingEntries& entries = commit.entries();
  entries.NoteCharacter(
      is_new ? v1::Entry::KIND_CHARACTER_CREATED : v1::Entry::KIND_CHARACTER_ARRIVED,
      landing.parcel(), move.from(), RequestIdOrZero(move.id()));
  if (is_new || pack != world.engine->shared_pack())
    entries.NoteArrival(is_new ? nullptr : &move.parcel(), *pack, landing.parcel(),
                        is_new ? "" : "upgrade");
  if (is_home) entries.SaveLast(traveller.id(), v1::Save::REASON_LOGOUT);

  if (is_home) {
    internal::LastLocation& last = *world.header.mutable_last_location();
    last.set_entity(traveller.id());
    last.set_character(traveller.character());
    last.set_moves(traveller.moves());
    last.set_world(commit.id());
  }
  *change.mutable_landing() = std::move(landing);
  commit.KeepAwake();
  return std::nullopt;
}

std::string WhereElse(const PendingCommit& commit, const std::string& entity) {
  const internal::LastLocation& last = commit.world().header.last_location();
  if (last.entity() != entity || commit.world().engine->state().FindPresent(entity) != nullptr)
    return "";
  for (const auto& [id, move] : commit.world().moves) {
    if (IsDeparture(move) && move.transfer().entity() == entity) return move.transfer().to();
  }
  return last.world() == commit.id() ? "" : last.world();
}

absl::StatusOr<v1::Transfer> AcceptTransfer(const PendingCommit& commit,
                                            const v1::Command& command) {
  v1::Transfer transfer = command.transfer();
  if (command.has_park()) {
    transfer.set_entity(command.park().entity());
    transfer.set_to(HomeOf(transfer.entity()));
  }
  const std::string_view name = command.has_park() ? "park" : "transfer";
  ABSL_RETURN_IF_ERROR(CheckTransfer(name, transfer));
  if (transfer.to() == commit.id())
    return absl::InvalidArgumentError(
        absl::StrCat(name, ": the entity would go to the world that it is in"));
  if (commit.world().moves.size() >= kMaxMoves) {
    return WithRetryHint(
        absl::ResourceExhaustedError("the world has too many moves that have not settled"),
        std::chrono::seconds(1));
  }
  for (const auto& [id, move] : commit.world().moves) {
    if (move.stage() == StoredMove::STAGE_ANSWERED && !move.has_refusal() && !move.has_shipment() &&
        move.transfer().entity() == transfer.entity())
      return Unsettled(move);
  }
  return transfer;
}

Outcome BeginMove(PendingCommit& commit, RequestId id, const v1::Transfer& transfer) {
  World& engine = *commit.world().engine;
  OrRefusal<internal::StoredParcel> parcel = Depart(engine, transfer.entity(), id, transfer.to());
  if (!parcel.ok()) return engine.Refuse(parcel.refusal(), id);
  commit.entries().TakeLedger();
  commit.entries().NoteCharacter(v1::Entry::KIND_CHARACTER_LEFT, *parcel, transfer.to(), id);
  if (IsHome(commit.id()) && commit.entries().enabled())
    commit.entries().Save(*parcel, v1::Save::REASON_LOGIN);
  StoredMove move;
  move.set_id(FormatRequestId(id));
  move.set_stage(StoredMove::STAGE_LEFT);
  move.set_from(commit.id());
  *move.mutable_transfer() = transfer;
  *move.mutable_parcel() = std::move(*parcel);
  move.set_left_at_us(commit.now().count());
  move.set_real_time(commit.world().real_time());
  commit.PutMove(move);
  return {};
}

bool IsAboutMoves(const internal::Operation& operation) {
  return operation.has_arrive() || operation.has_note_location() || operation.has_decide() ||
         operation.has_forget_move() || operation.has_close_move() || operation.has_get_move() ||
         operation.has_list_moves() || operation.has_locate() || operation.has_address();
}

absl::Status ResolveMove(PendingCommit& commit, const internal::Operation& operation,
                         const PackOrError& pack, internal::OperationResult& result) {
  if (operation.has_arrive())
    return Receive(commit, operation.arrive(), pack, *result.mutable_answer());
  ABSL_RETURN_IF_ERROR(commit.world().fault);
  if (operation.has_decide()) return Decide(commit, operation.decide());
  if (operation.has_note_location()) NoteLocation(commit, operation.note_location());
  if (operation.has_forget_move()) Forget(commit, operation.forget_move());
  if (operation.has_close_move()) Close(commit, operation.close_move(), result);
  if (operation.has_locate() && commit.world().exists)
    Locate(commit, operation.locate(), *result.mutable_sighting());
  if (operation.has_address()) ABSL_RETURN_IF_ERROR(AddressShipment(commit, operation.address()));
  if (const StoredMove* move = FindMove(
          commit, operation.has_address() ? operation.address().id() : operation.get_move())) {
    *result.mutable_offer()->mutable_move() = *move;
    result.mutable_offer()->set_read_at_us(commit.now().count());
  }
  for (const auto& [id, move] : commit.world().moves) {
    if (operation.has_list_moves()) result.mutable_moves()->add_ids(id);
  }
  return absl::OkStatus();
}

OnLoss OnLossIn(std::string_view world) {
  return IsHome(world) ? OnLoss::kSetAside : OnLoss::kRefuse;
}

absl::Status Unsettled(const StoredMove& move) {
  if (move.has_shipment()) {
    return WithRetryHint(
        absl::UnavailableError(absl::StrCat("mail from ", Quoted(move.from()), " to ",
                                            Quoted(move.transfer().entity()), " has not settled")),
        kRetryHint);
  }
  return WithRetryHint(
      absl::UnavailableError(absl::StrCat("the move of ", Quoted(move.transfer().entity()),
                                          " from ", Quoted(move.from()), " to ",
                                          Quoted(move.transfer().to()), " has not settled")),
      kRetryHint);
}

}  // namespace arbiter::engine
