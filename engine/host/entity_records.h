// Decides how a world's entities are stored: each as a whole record, and then deltas.
//
// A commit writes only the rows that it changed, in one delta record. When the deltas outgrow the
// entities that they belong to, or are too many, the oldest record is retired: the entities that
// still need it are written whole. So a change costs about its own size, and a load a few times
// the size of the entities.
//
// Delta records are dropped oldest first, so one that says an entity was rewritten outlasts the
// deltas that it cancels.

#ifndef ARBITER_ENGINE_HOST_ENTITY_RECORDS_H_
#define ARBITER_ENGINE_HOST_ENTITY_RECORDS_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "arbiter/internal/storage.writer.h"
#include "engine/host/records.h"
#include "engine/model/world_state.h"

namespace arbiter::engine {

class EntityRecords {
 public:
  // Returns the image's entities with their deltas applied.
  absl::StatusOr<std::vector<internal::StoredEntity>> Restore(const WorldImage& image);

  // Each adds its records to `commit`, which must have its version.
  void SaveChanges(const WorldState& state, const WorldState::Unsaved& unsaved, Commit& commit);
  void SaveAll(const WorldState& state, Commit& commit);

 private:
  struct StoredSize {
    size_t bytes = 0;          // Of its whole record.
    uint64_t first_delta = 0;  // The oldest delta record that it needs, or 0.
    uint64_t written_in = 0;   // The commit of its whole record, if this host made it.
  };

  struct DeltaSize {
    uint64_t sequence;
    size_t bytes;
    std::vector<EntityId> first_of;  // The entities whose `first_delta` this is, or once was.
    size_t needed_by;                // Those of which it still is.
  };

  bool IsOvergrown() const;
  void Retire(const WorldState& state, const Writer<internal::DeltaRecord>& out, Commit& commit);
  void SaveWhole(const Entity& entity, const Pack& pack, Commit& commit);
  // Notes that an entity no longer needs its deltas.
  void Release(StoredSize& entity);

  absl::flat_hash_map<EntityId, StoredSize> entities_;
  std::deque<DeltaSize> deltas_;  // Oldest first.
  size_t delta_bytes_ = 0;
  size_t base_bytes_ = 0;  // Of the whole records that have deltas.
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_ENTITY_RECORDS_H_
