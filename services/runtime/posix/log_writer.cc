#include "services/runtime/posix/log_writer.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <string>
#include <thread>
#include <utility>

#include "absl/synchronization/mutex.h"

namespace arbiter::logging {

struct Writer::Queue {
  const int descriptor;
  const size_t capacity;
  std::atomic<uint64_t> dropped = 0;
  absl::Mutex mutex;
  std::string waiting ABSL_GUARDED_BY(mutex);
  size_t unwritten ABSL_GUARDED_BY(mutex) = 0;  // What is waiting, and what is being written.
  bool closed ABSL_GUARDED_BY(mutex) = false;

  bool HasNews() const ABSL_SHARED_LOCKS_REQUIRED(mutex) { return closed || !waiting.empty(); }
  bool IsDrained() const ABSL_SHARED_LOCKS_REQUIRED(mutex) { return unwritten == 0; }

  void Run() {
    for (std::string lines;; WriteAll(lines)) {
      const absl::MutexLock lock(mutex);
      unwritten -= lines.size();
      mutex.Await(absl::Condition(this, &Queue::HasNews));
      lines = std::exchange(waiting, {});
      if (lines.empty()) return;
    }
  }

  void WriteAll(std::string_view lines) {
    while (!lines.empty()) {
      const ssize_t written = write(descriptor, lines.data(), lines.size());
      if (written < 0 && errno != EINTR) break;
      lines.remove_prefix(std::max<ssize_t>(written, 0));
    }
    dropped += std::ranges::count(lines, '\n');
  }
};

// The thread cannot be joined, since its write may never return.
Writer::Writer(int descriptor, size_t capacity)
    : queue_(std::make_shared<Queue>(descriptor, capacity)) {
  std::thread(&Queue::Run, queue_).detach();
}

Writer::~Writer() {
  const absl::MutexLock lock(queue_->mutex);
  queue_->closed = true;
}

void Writer::Write(std::string_view line) {
  const absl::MutexLock lock(queue_->mutex);
  if (queue_->unwritten + line.size() > queue_->capacity) {
    ++queue_->dropped;
    return;
  }
  queue_->waiting += line;
  queue_->unwritten += line.size();
}

bool Writer::Flush(absl::Duration patience) {
  const absl::MutexLock lock(queue_->mutex);
  return queue_->mutex.AwaitWithTimeout(absl::Condition(queue_.get(), &Queue::IsDrained), patience);
}

uint64_t Writer::dropped() const { return queue_->dropped; }

}  // namespace arbiter::logging
