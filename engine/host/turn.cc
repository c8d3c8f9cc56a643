#include "engine/host/turn.h"

#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "engine/commands/query.h"
#include "engine/forecast/catalogue.h"
#include "engine/host/archives.h"
#include "engine/host/execution.h"
#include "engine/host/lifecycle.h"
#include "engine/host/moves.h"
#include "engine/host/pending_commit.h"
#include "engine/host/reads.h"
#include "engine/host/receipts.h"
#include "engine/host/shipments.h"
#include "engine/host/support.h"
#include "protocol/errors.h"
#include "protocol/homes.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

using internal::Operation;
using internal::OperationResult;

// A turn admits no more operations once its commit is this large.
constexpr size_t kTurnBytes = size_t{1} << 20U;

absl::Status Reused(const Operation& operation) {
  return absl::InvalidArgumentError(
      absl::StrCat(operation.to_character().receipt().empty() ? "key" : "receipt",
                   ": was already used for a different command ",
                   operation.has_to_character() ? "to this character" : "in this world"));
}

absl::StatusOr<std::optional<v1::Outcome>> EarlierOutcome(const LiveWorld& world,
                                                          const Operation& operation) {
  std::optional<internal::StoredRequest> earlier =
      operation.has_to_character() ? FindReceipt(world, operation)
                                   : world.requests.Find(FromRecord(operation.request_id()));
  if (!earlier) return std::nullopt;
  if (earlier->fingerprint() != operation.fingerprint() || earlier->player() != operation.player())
    return Reused(operation);
  earlier->mutable_outcome()->set_repeat(true);
  return std::move(*earlier->mutable_outcome());
}

// A receipt that has been used has its say first, as it would for real.
absl::StatusOr<v1::Outcome> Rehearse(const LiveWorld& world, const Operation& operation) {
  if (!operation.to_character().receipt().empty()) {
    ABSL_ASSIGN_OR_RETURN(std::optional<v1::Outcome> earlier, EarlierOutcome(world, operation));
    if (earlier) return *std::move(earlier);
  }
  const Overflowing overflowing(*world.engine, operation);
  return DryRun(*world.engine, operation.dry_run());
}

absl::Status ReadRequest(const LiveWorld& world, const Operation& operation,
                         OperationResult& result) {
  const std::string& id = operation.get_request().request_id();
  if (const auto request = world.requests.Find(RequestIdOrZero(id));
      request && (operation.player().empty() || operation.player() == request->player())) {
    *result.mutable_outcome() = request->outcome();
    return absl::OkStatus();
  }
  ABSL_RETURN_IF_ERROR(world.RequireEngine());
  return absl::NotFoundError(
      absl::StrCat("request_id: ", id, " was never committed, or is past the repeat window"));
}

}  // namespace

const std::string& PackNamedBy(const internal::Operation& operation) {
  if (operation.has_upgrade_world()) return operation.upgrade_world().pack();
  if (operation.has_create_character()) return operation.create_character().pack();
  if (operation.has_restore()) return operation.restore().parcel().pack_id();
  if (operation.has_arrive()) return operation.arrive().move().parcel().pack_id();
  if (!operation.has_import()) return operation.create_world().pack();
  const internal::Archive& archive = operation.import().archive();
  return archive.has_parcel() ? archive.parcel().pack_id() : archive.header().pack_id();
}

bool MayTakeLong(const internal::Operation& operation) {
  return operation.has_create_world() || operation.has_delete_world() ||
         operation.has_create_character() || operation.has_upgrade_world() ||
         operation.has_import() || operation.has_export_() || operation.has_take_snapshot();
}

Turn::Turn(LiveWorld& world, Micros now, const StoreRoom& room)
    : world_(world),
      commit_(std::make_unique<PendingCommit>(world, now, room)),
      full_(commit_->room().full) {
  world_.pace.Refill(world_.options, now);
  if (world_.engine == nullptr) return;
  commit_->LimitMail();
  stalled_ = !full_.ok() && HasTimersDue(*commit_);
  if (stalled_) return;
  if (full_.ok()) commit_->SecureRolls();
  behind_ = !RunTimers(*commit_);
}

Turn::~Turn() = default;

bool Turn::Admits(const Operation& operation) const {
  if (commit_->closed() || versioned_) return false;
  if (operation.has_delete_world()) return true;
  if (operation.has_command() && !world_.pace.Allows(world_.requests.unrecorded_bytes()))
    return false;
  return !behind_ && (operations_ == 0 || commit_->bytes() < kTurnBytes);
}

Disposition Turn::Resolve(const Operation& operation, const PackOrError& pack,
                          const Writer<OperationResult>& result) {
  ++operations_;
  needs_durability_ |=
      operation.has_request_id() || operation.has_get_request() || IsAboutMoves(operation);
  commit_->entries().SetCause(&operation);
  absl::StatusOr<Disposition> disposition = Disposition::kDone;
  if (operation.has_command()) {
    disposition = Execute(operation, result);
  } else {
    OperationResult answer;
    if (absl::Status status = Dispatch(operation, pack, answer); status.ok()) {
      result.Merge(answer);
    } else {
      disposition = std::move(status);
    }
  }
  commit_->entries().SetCause(nullptr);
  if (!disposition.ok()) result.error().Merge(ToError(disposition.status()));
  return disposition.value_or(Disposition::kError);
}

absl::StatusOr<Disposition> Turn::Execute(const Operation& operation,
                                          const Writer<OperationResult>& result) {
  const RequestId id = FromRecord(operation.request_id());
  if (id == 0) return absl::InvalidArgumentError("request_id: is required");
  ABSL_ASSIGN_OR_RETURN(const std::optional<v1::Outcome> earlier,
                        EarlierOutcome(world_, operation));
  if (earlier) {
    result.outcome().Merge(*earlier);
    return Disposition::kRepeat;
  }
  if (!operation.has_to_character()) return Run(operation, result);
  ABSL_ASSIGN_OR_RETURN(const Operation timed, WithReceiptTimes(*commit_, operation));
  return Run(timed, result);
}

absl::StatusOr<Disposition> Turn::Run(const Operation& operation,
                                      const Writer<OperationResult>& result) {
  ABSL_RETURN_IF_ERROR(world_.RequireEngine());
  ABSL_RETURN_IF_ERROR(full_);
  if (IsByStaff(operation)) ABSL_RETURN_IF_ERROR(commit_->room().outbox_full);
  if (!operation.player().empty() && IsHome(world_.id))
    return absl::PermissionDeniedError("world: is a home, where no player can act");
  ABSL_ASSIGN_OR_RETURN(const bool accepted, RunCommand(*commit_, operation, result));
  behind_ = world_.engine->state().counters().advance.has_value();
  return accepted ? Disposition::kAccepted : Disposition::kRefused;
}

absl::Status Turn::Dispatch(const Operation& operation, const PackOrError& pack,
                            OperationResult& result) {
  if (operation.has_get_request()) return ReadRequest(world_, operation, result);
  if (operation.has_create_world() || operation.has_delete_world() ||
      operation.has_create_character() || operation.has_upgrade_world() || operation.has_import())
    return Change(operation, pack, result);
  // The other stages of a move free more than they write, and a world cannot be deleted before
  // them.
  if (stalled_ || operation.has_arrive() || operation.has_address()) ABSL_RETURN_IF_ERROR(full_);
  if (operation.has_restore())
    return RestoreCharacter(*commit_, operation, pack, *result.mutable_restored());
  if (operation.has_erase())
    return EraseSubject(*commit_, operation.erase(), *result.mutable_erased());
  if (IsAboutMoves(operation)) return ResolveMove(*commit_, operation, pack, result);
  if (operation.has_get_character())
    return ReadCharacter(world_, operation.get_character(), *result.mutable_character());
  if (operation.has_to_character())
    ABSL_RETURN_IF_ERROR(FindCharacter(world_, operation.to_character().character()).status());
  ABSL_RETURN_IF_ERROR(world_.RequireEngine());
  return Read(operation, result);
}

absl::Status Turn::Change(const Operation& operation, const PackOrError& pack,
                          OperationResult& result) {
  const RequestId id = FromRecord(operation.request_id());
  if (id == 0) return absl::InvalidArgumentError("request_id: is required");
  const bool is_repeat = world_.requests.Find(id).has_value();
  if (!is_repeat) ABSL_RETURN_IF_ERROR(commit_->room().outbox_full);
  if (operation.has_delete_world()) {
    if (!is_repeat) ABSL_RETURN_IF_ERROR(DeleteWorld(*commit_, operation));
    behind_ &= world_.exists;
    return absl::OkStatus();
  }
  if (!is_repeat) {
    ABSL_RETURN_IF_ERROR(full_);
    if (operation.has_create_world()) ABSL_RETURN_IF_ERROR(CreateWorld(*commit_, operation, pack));
    if (operation.has_create_character())
      ABSL_RETURN_IF_ERROR(CreateCharacter(*commit_, operation, pack));
    if (operation.has_import()) ABSL_RETURN_IF_ERROR(Import(*commit_, operation, pack));
    if (operation.has_upgrade_world())
      ABSL_RETURN_IF_ERROR(UpgradeWorld(*commit_, operation, pack, *result.mutable_upgrade()));
  }
  ABSL_RETURN_IF_ERROR(world_.RequireEngine());
  *(operation.has_upgrade_world() ? result.mutable_upgrade()->mutable_world()
                                  : result.mutable_world()) = Describe(world_);
  return absl::OkStatus();
}

absl::Status Turn::Read(const Operation& operation, OperationResult& result) {
  switch (operation.kind_case()) {
    case Operation::kGetWorld:
      *result.mutable_world() = Describe(world_);
      result.mutable_world()->set_mail_on_the_way(CountMailOnTheWay(world_));
      result.mutable_world()->set_pack_name(world_.header.pack_name());
      result.mutable_world()->set_created_at_us(world_.header.created_at_us());
      break;
    case Operation::kGetEntity:
      return ReadEntity(world_, operation.get_entity(), *result.mutable_entity());
    case Operation::kGetForecast:
      return ReadForecast(world_, operation.get_forecast(), operation.player(),
                          *result.mutable_forecast());
    case Operation::kGetCatalogue:
      return ReadCatalogue(world_.engine->pack(), operation.get_catalogue().page_token(),
                           *result.mutable_catalogue());
    case Operation::kGetTooltips:
      return ReadTooltips(world_, operation.get_tooltips(), operation.player(),
                          *result.mutable_tooltips());
    case Operation::kListEntities:
      ListEntities(world_, operation.list_entities(), *result.mutable_entities());
      break;
    case Operation::kEvaluate:
      Evaluate(world_, operation.evaluate(), *result.mutable_values());
      break;
    case Operation::kCanActivate: {
      ABSL_ASSIGN_OR_RETURN(*result.mutable_can_activate(),
                            CanActivate(*world_.engine, operation.can_activate()));
      break;
    }
    case Operation::kExplainAttribute: {
      ABSL_ASSIGN_OR_RETURN(*result.mutable_explanation(),
                            Explain(*world_.engine, operation.explain_attribute()));
      break;
    }
    case Operation::kDryRun: {
      ABSL_ASSIGN_OR_RETURN(*result.mutable_outcome(), Rehearse(world_, operation));
      break;
    }
    case Operation::kExport: {
      ABSL_ASSIGN_OR_RETURN(*result.mutable_archive(), Export(world_, operation.export_()));
      ToRecord(commit_->version(), *result.mutable_archive()->mutable_version());
      versioned_ = true;
      break;
    }
    case Operation::kTakeSnapshot: {
      commit_->KeepAwake();
      OperationResult::VersionedSnapshot& snapshot = *result.mutable_snapshot();
      TakeSnapshot(world_, snapshot);
      ToRecord(commit_->version(), *snapshot.mutable_version());
      versioned_ = true;
      break;
    }
    case Operation::kKeepAwake:
      commit_->KeepAwake();
      break;
    case Operation::kCommand:  // Resolve and Dispatch handle these cases.
    case Operation::kCreateWorld:
    case Operation::kDeleteWorld:
    case Operation::kUpgradeWorld:
    case Operation::kImport:
    case Operation::kGetRequest:
    case Operation::kLocate:
    case Operation::kListMoves:
    case Operation::kGetMove:
    case Operation::kArrive:
    case Operation::kNoteLocation:
    case Operation::kDecide:
    case Operation::kForgetMove:
    case Operation::kCloseMove:
    case Operation::kAddress:
    case Operation::kRestore:
    case Operation::kErase:
    case Operation::kCreateCharacter:
    case Operation::kGetCharacter:
    case Operation::KIND_NOT_SET:
      return absl::UnimplementedError(
          "this resolver is older than the gateway, and does not know the operation");
  }
  return absl::OkStatus();
}

void Turn::ExpireIfUnused(ExpiryExtension extend) {
  if (operations_ == 0 && !behind_ && !stalled_) ExpireWorld(*commit_, extend);
}

TurnResult Turn::Finish() { return commit_->Finish(); }

}  // namespace arbiter::engine
