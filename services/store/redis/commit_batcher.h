// Sends one partition's commits to Redis, many in each call, and tracks whether Redis has room.
//
// One call is in flight at a time, and the commits that arrive meanwhile make up the next. So a
// commit never waits for a batch to fill.
//
// If Redis refuses a call for lack of memory, the call is made again with leave to pass the limit,
// and the partition counts as full until Redis takes a probe. So Redis passes its limit by at most
// one commit of each world, and no resolver has to drop a world and load it again.

#ifndef ARBITER_SERVICES_STORE_REDIS_COMMIT_BATCHER_H_
#define ARBITER_SERVICES_STORE_REDIS_COMMIT_BATCHER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "services/store/redis/redis_session.h"
#include "services/store/store.h"

namespace arbiter::store {

class CommitBatcher {
 public:
  CommitBatcher(RedisSession& redis, uint32_t partition) : redis_(redis), partition_(partition) {}

  // As Store::CommitWorld. `staged` is how many of its entities staging.h has already written.
  void Add(Commit commit, Store::Result<bool> done, size_t staged = 0);
  // An error while Redis is out of memory.
  const absl::Status& full() const { return full_; }

 private:
  struct Waiting {
    Commit commit;
    Store::Result<bool> done;
    size_t staged;
  };

  void SendNext();
  void OnReply(const absl::StatusOr<Reply>& reply, size_t count);
  void ProbeLater();

  RedisSession& redis_;
  const uint32_t partition_;
  std::deque<Waiting> waiting_;  // Those in flight come first.
  bool busy_ = false;
  absl::Status full_;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_COMMIT_BATCHER_H_
