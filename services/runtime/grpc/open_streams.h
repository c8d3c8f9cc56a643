// The streaming calls that one server has open, so that they can be ended before the server stops.
// Use this class only on its executor.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_OPEN_STREAMS_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_OPEN_STREAMS_H_

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "services/runtime/executor.h"

namespace arbiter {

class OpenStreams {
 public:
  class Stream {
   public:
    virtual ~Stream() = default;
    // Take no more work, finish what has been taken, and end.
    virtual void Drain() = 0;
  };

  explicit OpenStreams(Executor& executor) : executor_(executor) {}

  Executor& executor() const { return executor_; }

  void Add(Stream& stream) {
    streams_.insert(&stream);
    if (draining_) stream.Drain();
  }
  void Remove(Stream& stream) { streams_.erase(&stream); }

  // Drains each stream that is open, and any that opens later.
  void Drain() {
    draining_ = true;
    for (Stream* stream : std::vector(streams_.begin(), streams_.end())) stream->Drain();
  }

 private:
  Executor& executor_;
  absl::flat_hash_set<Stream*> streams_;
  bool draining_ = false;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_OPEN_STREAMS_H_
