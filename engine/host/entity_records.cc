#include "engine/host/entity_records.h"

#include <algorithm>
#include <utility>

#include "absl/status/status_macros.h"
#include "engine/storage/deltas.h"
#include "engine/storage/save.h"

namespace arbiter::engine {
namespace {

constexpr size_t kDeltaBytesPerBaseByte = 2;
constexpr size_t kMaxDeltaRecords = 1024;
// More than one, so that the deltas shrink. Few, so that no commit rewrites a whole world.
constexpr int kRetiredPerCommit = 2;

}  // namespace

absl::StatusOr<std::vector<internal::StoredEntity>> EntityRecords::Restore(
    const WorldImage& image) {
  std::vector<internal::StoredEntity> entities(image.entities.size());
  for (size_t i = 0; i < entities.size(); ++i) {
    ABSL_RETURN_IF_ERROR(ParseRecord(image.entities[i], entities[i]));
    entities_[EntityId{entities[i].serial()}].bytes = image.entities[i].size();
  }
  std::vector<std::pair<internal::DeltaRecord, size_t>> records(image.deltas.size());
  for (size_t i = 0; i < records.size(); ++i) {
    ABSL_RETURN_IF_ERROR(ParseRecord(image.deltas[i], records[i].first));
    records[i].second = image.deltas[i].size();
  }
  std::ranges::sort(records, {}, [](const auto& each) { return each.first.sequence(); });

  struct Chain {
    size_t first_record;
    std::vector<internal::EntityDelta*> deltas;
  };
  absl::flat_hash_map<uint64_t, Chain> chains;
  for (auto& [record, bytes] : records) {
    for (const uint64_t serial : record.rewritten()) chains.erase(serial);
    for (internal::EntityDelta& delta : *record.mutable_deltas())
      chains.try_emplace(delta.serial(), deltas_.size()).first->second.deltas.push_back(&delta);
    deltas_.emplace_back(record.sequence(), bytes);
    delta_bytes_ += bytes;
  }
  for (internal::StoredEntity& entity : entities) {
    const auto chain = chains.extract(entity.serial());
    if (chain.empty()) continue;
    const EntityId id{entity.serial()};
    DeltaSize& first = deltas_[chain.mapped().first_record];
    first.first_of.push_back(id);
    ++first.needed_by;
    entities_[id].first_delta = first.sequence;
    base_bytes_ += entities_[id].bytes;
    ApplyDeltas(chain.mapped().deltas, entity);
  }
  return entities;
}

void EntityRecords::SaveChanges(const WorldState& state, const WorldState::Unsaved& unsaved,
                                Commit& commit) {
  const uint64_t sequence = commit.next.sequence;
  for (const EntityId id : unsaved.dropped) {
    if (auto dropped = entities_.extract(id)) Release(dropped.mapped());
    commit.entities.emplace_back(static_cast<uint64_t>(id), "");
  }
  Encoding record;
  const Writer<internal::DeltaRecord> out(record);
  Retire(state, out, commit);
  if (deltas_.empty()) record.Clear();  // No delta is left to cancel.

  std::vector<EntityId> first_of;
  for (const UnsavedEntity& each : unsaved.changed) {
    if (each.is_new) {
      SaveWhole(*each.entity, state.pack(), commit);
      continue;
    }
    StoredSize& stored = entities_[each.entity->id()];
    if (stored.written_in == sequence || (each.rows.empty() && !each.placement)) continue;
    Save(each, state.pack(), out.add_deltas());
    if (stored.first_delta != 0) continue;
    stored.first_delta = sequence;
    base_bytes_ += stored.bytes;
    first_of.push_back(each.entity->id());
  }
  if (record.size() == 0) return;
  out.set_format(kStoredFormat);
  out.set_sequence(sequence);
  const size_t needed_by = first_of.size();
  deltas_.emplace_back(sequence, record.size(), std::move(first_of), needed_by);
  delta_bytes_ += record.size();
  commit.deltas.emplace_back(sequence, record.Take());
}

void EntityRecords::SaveAll(const WorldState& state, Commit& commit) {
  for (const DeltaSize& record : deltas_) commit.deltas.emplace_back(record.sequence, "");
  for (const auto& [id, stored] : entities_) {
    if (state.Find(id) == nullptr) commit.entities.emplace_back(static_cast<uint64_t>(id), "");
  }
  std::ranges::sort(commit.entities);
  *this = {};
  for (const Entity* entity : state.All()) SaveWhole(*entity, state.pack(), commit);
}

bool EntityRecords::IsOvergrown() const {
  return delta_bytes_ > kDeltaBytesPerBaseByte * base_bytes_ || deltas_.size() >= kMaxDeltaRecords;
}

void EntityRecords::Retire(const WorldState& state, const Writer<internal::DeltaRecord>& out,
                           Commit& commit) {
  for (int retired = 0; !deltas_.empty(); deltas_.pop_front()) {
    const DeltaSize& oldest = deltas_.front();
    if (oldest.needed_by > 0 && (!IsOvergrown() || ++retired > kRetiredPerCommit)) return;
    for (const EntityId id : oldest.first_of) {
      const auto stored = entities_.find(id);
      if (stored == entities_.end() || stored->second.first_delta != oldest.sequence) continue;
      SaveWhole(*state.Find(id), state.pack(), commit);
      out.add_rewritten(static_cast<uint64_t>(id));
    }
    delta_bytes_ -= oldest.bytes;
    commit.deltas.emplace_back(oldest.sequence, "");
  }
}

void EntityRecords::SaveWhole(const Entity& entity, const Pack& pack, Commit& commit) {
  StoredSize& stored = entities_[entity.id()];
  Release(stored);
  Encoding record;
  record.Room(stored.bytes + stored.bytes / 8);
  Save(entity, pack, Writer<internal::StoredEntity>(record));
  stored = {.bytes = record.size(), .written_in = commit.next.sequence};
  commit.entities.emplace_back(static_cast<uint64_t>(entity.id()), record.Take());
}

void EntityRecords::Release(StoredSize& entity) {
  if (entity.first_delta == 0) return;
  --std::ranges::lower_bound(deltas_, std::exchange(entity.first_delta, 0), {},
                             &DeltaSize::sequence)
        ->needed_by;
  base_bytes_ -= entity.bytes;
}

}  // namespace arbiter::engine
