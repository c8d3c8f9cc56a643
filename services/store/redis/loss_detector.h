// Detects that Redis has lost data, whether or not any world is in use.
//
// Each partition has a mark, and so do the packs: a key with a random ID and a count of the writes
// made there. A mark shares its slot with that data, so it is lost or restored with it.
//
// - If a mark's ID has gone or changed, or meta has gone, Redis has been emptied. The status is an
//   error until they are back, as after a restore.
// - If a mark's count is below one that had reached the durability level, Redis has rolled back.
//   The worlds are in states that they really had, so this is only counted and logged. A count that
//   was merely read proves nothing, since a failover may lose unacknowledged writes.

#ifndef ARBITER_SERVICES_STORE_REDIS_LOSS_DETECTOR_H_
#define ARBITER_SERVICES_STORE_REDIS_LOSS_DETECTOR_H_

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "services/store/redis/key_layout.h"
#include "services/store/redis/redis_metrics.h"
#include "services/store/redis/redis_router.h"
#include "services/store/redis/redis_script.h"

namespace arbiter::store {

class LossDetector {
 public:
  using Done = RedisRouter::Done;
  using Words = absl::Span<const std::string_view>;

  LossDetector(RedisRouter& router, RedisMetrics& metrics);

  const absl::Status& status() const { return status_; }

  // Call this once, before any method below.
  void Watch(const KeyLayout& keys);
  // Reads every mark that is not already being read, and creates the marks never seen before.
  // `done` runs when each read has succeeded or failed, which may be at once.
  void Check(Task done);
  void NoteMeta(const std::string& key, bool exists) { NotePresence(key, exists); }

  // Like RedisSession's methods, but these also check the mark. `commands` are encoded.
  void Read(const std::string& key, std::vector<std::string> commands, Done done);
  void Write(const std::string& key, const Script& script, Words keys, Words arguments, Done done);

 private:
  struct Mark {
    std::string key;
    std::string id;       // Empty until it is known.
    int64_t secured = 0;  // The highest count that is known to have reached the level.
    int64_t last_read = 0;
    uint64_t rollbacks = 0;
    bool reading = false;
    bool securing = false;
  };

  // What was known of a mark when a call was sent. The reply can be compared only with this, since
  // calls on different connections overtake each other.
  struct Known {
    int64_t secured;
    uint64_t rollbacks;
  };

  void CheckMark(Mark& mark, Task done);
  void Secure(Mark& mark, Task done);
  void Evaluate(Mark& mark, const Script& script, Words keys, Words arguments, Done done);
  void NotePresence(const std::string& key, bool present);
  void NoteCount(Mark& mark, const Known& known, int64_t count);

  RedisRouter& router_;
  RedisMetrics& metrics_;
  const Script secure_script_;
  absl::node_hash_map<std::string, Mark> marks_;  // By key.
  std::set<std::string> missing_;
  absl::Status status_;
  // One rollback shows in many marks, so no other is counted until a whole check has followed it.
  uint64_t checks_begun_ = 0;
  uint64_t rollback_ends_with_check_ = 0;  // 0 if no rollback is being detected.
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_LOSS_DETECTOR_H_
