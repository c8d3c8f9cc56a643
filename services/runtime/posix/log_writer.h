// Writes lines from a thread of its own, so that a log which nobody reads cannot stop a world.

#ifndef ARBITER_SERVICES_RUNTIME_POSIX_LOG_WRITER_H_
#define ARBITER_SERVICES_RUNTIME_POSIX_LOG_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/time/time.h"

namespace arbiter::logging {

// Thread-safe.
class Writer {
 public:
  // While `capacity` bytes are waiting, further lines are dropped.
  Writer(int descriptor, size_t capacity);
  // Queued lines are still written, for as long as the process lives.
  ~Writer();

  void Write(std::string_view line);
  // Returns whether every accepted line was written within `patience`.
  bool Flush(absl::Duration patience);
  uint64_t dropped() const;

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;
};

}  // namespace arbiter::logging

#endif  // ARBITER_SERVICES_RUNTIME_POSIX_LOG_WRITER_H_
