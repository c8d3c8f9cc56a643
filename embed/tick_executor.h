// An executor and a clock that move only when the game ticks. Time stands still within a tick.

#ifndef ARBITER_EMBED_TICK_EXECUTOR_H_
#define ARBITER_EMBED_TICK_EXECUTOR_H_

#include <deque>
#include <map>
#include <utility>

#include "services/runtime/executor.h"

namespace arbiter::embed {

// Unlike other executors, it is for one thread.
class TickExecutor final : public Executor, public Clock {
 public:
  explicit TickExecutor(Micros now) : now_(now) {}

  void Post(Task task) override { ready_.push_back(std::move(task)); }
  void After(Micros delay, Task task) override;
  Micros Now() const override { return now_; }

  // Posts the timers that are due by `now`, which must not be earlier than before.
  void AdvanceTo(Micros now);
  // Runs tasks until none is left, or for `budget` of real time if that is not 0.
  void Run(Micros budget = Micros(0));
  // Drops every task, while what they refer to is still there.
  void Clear();

 private:
  Micros now_;
  std::deque<Task> ready_;
  std::multimap<Micros, Task> timers_;
};

}  // namespace arbiter::embed

#endif  // ARBITER_EMBED_TICK_EXECUTOR_H_
