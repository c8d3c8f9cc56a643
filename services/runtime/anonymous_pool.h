// Bounds the memory that one listener gives to connections which have not shown a valid token.
//
// When the pool is full, its oldest connections are cut off. An honest caller shows its token
// within a round trip or two, so it is never among them, and idle connections cannot keep it out.

#ifndef ARBITER_SERVICES_RUNTIME_ANONYMOUS_POOL_H_
#define ARBITER_SERVICES_RUNTIME_ANONYMOUS_POOL_H_

#include <cstdint>
#include <functional>

#include "absl/container/btree_map.h"
#include "absl/synchronization/mutex.h"

namespace arbiter {

// Thread-safe.
class AnonymousPool {
 public:
  using Id = uint64_t;

  explicit AnonymousPool(int64_t capacity_bytes = int64_t{64} << 20U) : room_(capacity_bytes) {}

  // `cut` runs at most once, within some call of Charge, and under no lock of the pool's.
  Id Join(std::function<void()> cut);
  // These do nothing for a member that has left or been cut off. Negative `bytes` are a refund.
  void Charge(Id id, int64_t bytes);
  void Leave(Id id);

 private:
  struct Member {
    std::function<void()> cut;
    int64_t bytes = 0;
  };

  absl::Mutex mutex_;
  int64_t room_ ABSL_GUARDED_BY(mutex_);
  Id last_id_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::btree_map<Id, Member> members_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_ANONYMOUS_POOL_H_
