#include "engine/host/turn.h"

#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "engine/commands/query.h"
#include "engine/host/archives.h"
#include "engine/host/execution.h"
#include "engine/host/lifecycle.h"
#include "engine/host/moves.h"
#include "engine/host/pending_commit.h"
#include "engine/host/reads.h"
#include "protocol/errors.h"
#include "protocol/homes.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

using internal::Operation;
using internal::OperationResult;

// A turn admits no more operations once its commit is this large.
constexpr size_t kTurnBytes = size_t{1} << 20U;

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
  if (operation.has_arrive()) return operation.arrive().move().parcel().pack_id();
  if (!operation.has_import()) return operation.create_world().pack();
  const internal::Archive& archive = operation.import().archive();
  return archive.has_parcel() ? archive.parcel().pack_id() : archive.header().pack_id();
}

Turn::Turn(LiveWorld& world, Micros now)
    : world_(world), commit_(std::make_unique<PendingCommit>(world, now)) {
  if (world_.engine == nullptr) return;
  commit_->SecureRolls();
  behind_ = !RunTimers(*commit_);
}

Turn::~Turn() = default;

bool Turn::Admits(const Operation& operation) const {
  if (commit_->closed()) return false;
  // An export is taken at once but gets this commit's version, so nothing may change after it.
  if (!versioned_.empty() && versioned_.back()->has_archive()) return false;
  // Snapshots are taken at the end of the turn, so a deletion must wait for the next one.
  if (operation.has_delete_world()) return versioned_.empty();
  return !behind_ && (operations_ == 0 || commit_->bytes() < kTurnBytes);
}

void Turn::Resolve(const Operation& operation, const PackOrError& pack, OperationResult& result) {
  ++operations_;
  needs_durability_ |=
      !operation.request_id().empty() || operation.has_get_request() || IsAboutMoves(operation);
  if (const absl::Status status = Dispatch(operation, pack, result); !status.ok())
    *result.mutable_error() = ToError(status);
}

absl::Status Turn::Dispatch(const Operation& operation, const PackOrError& pack,
                            OperationResult& result) {
  if (IsAboutMoves(operation)) return ResolveMove(*commit_, operation, pack, result);
  if (operation.has_get_request()) return ReadRequest(world_, operation, result);
  if (operation.has_command() || operation.has_create_world() || operation.has_delete_world() ||
      operation.has_upgrade_world() || operation.has_import())
    return Change(operation, pack, result);
  ABSL_RETURN_IF_ERROR(world_.RequireEngine());
  return Read(operation, result);
}

absl::Status Turn::Change(const Operation& operation, const PackOrError& pack,
                          OperationResult& result) {
  const std::optional<RequestId> id = ParseRequestId(operation.request_id());
  if (!id) return absl::InvalidArgumentError("request_id: is required");
  const std::optional<internal::StoredRequest> earlier = world_.requests.Find(*id);
  if (operation.has_command()) {
    if (!earlier) return Execute(operation, *result.mutable_outcome());
    if (earlier->fingerprint() != operation.fingerprint() ||
        earlier->player() != operation.player()) {
      return absl::InvalidArgumentError(
          "key: was already used for a different command in this world");
    }
    *result.mutable_outcome() = earlier->outcome();
    result.mutable_outcome()->set_repeat(true);
    return absl::OkStatus();
  }
  if (operation.has_delete_world()) {
    if (!earlier) ABSL_RETURN_IF_ERROR(DeleteWorld(*commit_, operation));
    behind_ &= world_.exists;
    return absl::OkStatus();
  }
  if (!earlier) {
    if (operation.has_create_world()) ABSL_RETURN_IF_ERROR(CreateWorld(*commit_, operation, pack));
    if (operation.has_import()) ABSL_RETURN_IF_ERROR(Import(*commit_, operation, pack));
    if (operation.has_upgrade_world())
      ABSL_RETURN_IF_ERROR(UpgradeWorld(*commit_, operation, pack, *result.mutable_upgrade()));
  }
  ABSL_RETURN_IF_ERROR(world_.RequireEngine());
  *(operation.has_upgrade_world() ? result.mutable_upgrade()->mutable_world()
                                  : result.mutable_world()) = Describe(world_);
  return absl::OkStatus();
}

absl::Status Turn::Execute(const Operation& operation, v1::Outcome& outcome) {
  ABSL_RETURN_IF_ERROR(world_.RequireEngine());
  if (world_.requests.journal_bytes() >= world_.options.journal_bytes) {
    return WithRetryHint(
        absl::ResourceExhaustedError("the world's journal is full; send it fewer commands"),
        std::chrono::seconds(1));
  }
  if (!operation.player().empty() && IsHome(world_.id))
    return absl::PermissionDeniedError("world: is a home, where no player can act");
  ABSL_RETURN_IF_ERROR(RunCommand(*commit_, operation, outcome));
  behind_ = world_.engine->state().counters().advance.has_value();
  return absl::OkStatus();
}

absl::Status Turn::Read(const Operation& operation, OperationResult& result) {
  switch (operation.kind_case()) {
    case Operation::kGetWorld:
      *result.mutable_world() = Describe(world_);
      break;
    case Operation::kGetEntity:
      return ReadEntity(world_, operation.get_entity(), *result.mutable_entity());
    case Operation::kGetForecast:
      return ReadForecast(world_, operation.get_forecast(), operation.player(),
                          *result.mutable_forecast());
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
      ABSL_ASSIGN_OR_RETURN(*result.mutable_outcome(), DryRun(*world_.engine, operation.dry_run()));
      break;
    }
    case Operation::kExport: {
      ABSL_ASSIGN_OR_RETURN(*result.mutable_archive(), Export(world_, operation.export_()));
      versioned_.push_back(&result);
      break;
    }
    case Operation::kTakeSnapshot:
      versioned_.push_back(&result);
      [[fallthrough]];
    case Operation::kKeepAwake:
      commit_->KeepAwake();
      break;
    case Operation::kCommand:  // Dispatch handles these cases.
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
    case Operation::KIND_NOT_SET:
      return absl::UnimplementedError(
          "this resolver is older than the gateway, and does not know the operation");
  }
  return absl::OkStatus();
}

void Turn::ExpireIfUnused(ExpiryExtension extend) {
  if (operations_ == 0 && !behind_) ExpireWorld(*commit_, extend);
}

TurnResult Turn::Finish() {
  TurnResult finished = commit_->Finish();
  for (OperationResult* result : versioned_) {
    if (result->has_archive()) {
      ToRecord(world_.version, *result->mutable_archive()->mutable_version());
      continue;
    }
    TakeSnapshot(world_, *result->mutable_snapshot()->mutable_snapshot());
    *result->mutable_snapshot()->mutable_secrets() = SecretsOf(world_.engine->pack());
    ToRecord(world_.version, *result->mutable_snapshot()->mutable_version());
  }
  return finished;
}

}  // namespace arbiter::engine
