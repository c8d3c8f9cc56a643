#include "engine/host/host.h"

#include <utility>

#include "absl/status/status_macros.h"
#include "engine/host/live_world.h"
#include "engine/storage/load.h"
#include "engine/transit/departure.h"

namespace arbiter::engine {
namespace {

absl::Status ReadRecords(const WorldImage& image, LiveWorld& world) {
  for (const std::string& bytes : image.journal) {
    internal::JournalRecord record;
    ABSL_RETURN_IF_ERROR(ParseRecord(bytes, record));
    for (const internal::StoredRequest& request : record.requests())
      world.requests.Note(request, record.version().sequence());
    world.requests.Append(record.version().sequence(), Micros(record.committed_at_us()),
                          bytes.size());
  }
  for (const std::string& bytes : image.running_requests) {
    internal::StoredRequest request;
    ABSL_RETURN_IF_ERROR(ParseRecord(bytes, request));
    world.requests.Note(request, image.version.sequence);
  }
  for (const std::string& bytes : image.moves) {
    internal::StoredMove move;
    ABSL_RETURN_IF_ERROR(ParseRecord(bytes, move));
    world.moves[move.id()] = move;
  }
  return image.header ? ParseRecord(*image.header, world.header) : absl::OkStatus();
}

absl::Status StartEngine(const std::vector<std::string>& records, const PackOrError& pack,
                         LiveWorld& world) {
  ABSL_RETURN_IF_ERROR(pack.status());
  std::vector<internal::StoredEntity> entities(records.size());
  for (size_t i = 0; i < records.size(); ++i)
    ABSL_RETURN_IF_ERROR(ParseRecord(records[i], entities[i]));
  ABSL_ASSIGN_OR_RETURN(world.engine,
                        LoadWorld(*pack, world.header.counters(), entities, world.options.budget));
  for (const auto& [id, move] : world.moves) {
    for (std::string& name : NamesIn(move.parcel()))
      world.engine->mutable_state().Reserve(std::move(name));
  }
  return absl::OkStatus();
}

}  // namespace

Host::Host(std::string id, const HostOptions& options, absl::BitGenRef random)
    : world_(std::make_unique<LiveWorld>(LiveWorld{std::move(id), options, random})) {}

Host::~Host() = default;

void Host::Restore(const WorldImage& image) {
  world_->version = image.version;
  world_->exists = image.header.has_value();
  world_->fault = ReadRecords(image, *world_);
}

void Host::RestoreEntities(const std::vector<std::string>& records, const PackOrError& pack) {
  world_->fault = StartEngine(records, pack, *world_);
}

Turn Host::BeginTurn(Micros now) { return {*world_, now}; }

const absl::Status& Host::fault() const { return world_->fault; }

std::string Host::pack_id() const { return fault().ok() ? world_->header.pack_id() : ""; }

const Version& Host::version() const { return world_->version; }

size_t Host::entity_count() const {
  return world_->engine == nullptr ? 0 : world_->engine->state().entity_count();
}

std::optional<Micros> Host::Due(Micros now) const { return world_->Due(now); }

std::optional<Micros> Host::Lateness(Micros now) const {
  const std::optional<Micros> due = world_->TimersDue(now);
  return due && *due <= now && world_->real_time() ? std::optional(now - *due) : std::nullopt;
}

std::optional<Micros> Host::Expiry() const { return world_->Expiry(); }

}  // namespace arbiter::engine
