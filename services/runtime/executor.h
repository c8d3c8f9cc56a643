// Time and scheduling, as the services' logic sees them. The logic is single-threaded and takes
// these as parameters, so a test can run it on a fake clock in any order that it likes.

#ifndef ARBITER_SERVICES_RUNTIME_EXECUTOR_H_
#define ARBITER_SERVICES_RUNTIME_EXECUTOR_H_

#include <utility>

#include "absl/functional/any_invocable.h"
#include "common/micros.h"

namespace arbiter {

using Task = absl::AnyInvocable<void() &&>;

template <typename Result>
using Callback = absl::AnyInvocable<void(Result) &&>;

// Steady time from an arbitrary start. The time of day comes from the store.
class Clock {
 public:
  virtual ~Clock() = default;
  virtual Micros Now() const = 0;
};

// Runs tasks one at a time. Both methods can be called from any thread, and never run the task at
// once. Whatever a task refers to must outlive the executor's last turn.
class Executor {
 public:
  virtual ~Executor() = default;
  // Tasks posted from one thread run in the order posted.
  virtual void Post(Task task) = 0;
  virtual void After(Micros delay, Task task) = 0;

  // Runs `task` after each `interval`, for as long as the executor runs.
  void Every(Micros interval, absl::AnyInvocable<void()> task) {
    After(interval, [this, interval, task = std::move(task)]() mutable {
      task();
      Every(interval, std::move(task));
    });
  }
};

// Runs `work` on `worker`, and then gives its result to `done` on `home`.
template <typename Work, typename Done>
void Offload(Executor& worker, Executor& home, Work work, Done done) {
  worker.Post([&home, work = std::move(work), done = std::move(done)]() mutable {
    home.Post([result = std::move(work)(), done = std::move(done)]() mutable {
      std::move(done)(std::move(result));
    });
  });
}

// Destroys `value` on `worker`, for one that is too large to free in a moment.
template <typename Value>
void DestroyOn(Executor& worker, Value value) {
  worker.Post([value = std::move(value)] {});
}

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_EXECUTOR_H_
