#include "embed/tick_executor.h"

#include <chrono>

namespace arbiter::embed {

void TickExecutor::After(Micros delay, Task task) {
  if (delay <= Micros(0)) {
    Post(std::move(task));
  } else {
    timers_.emplace(now_ + delay, std::move(task));
  }
}

void TickExecutor::AdvanceTo(Micros now) {
  now_ = now;
  for (; !timers_.empty() && timers_.begin()->first <= now; timers_.erase(timers_.begin()))
    Post(std::move(timers_.begin()->second));
}

void TickExecutor::Run(Micros budget) {
  using Steady = std::chrono::steady_clock;
  const bool is_limited = budget != Micros(0);
  const Steady::time_point start = is_limited ? Steady::now() : Steady::time_point();
  while (!ready_.empty()) {
    Task task = std::move(ready_.front());
    ready_.pop_front();
    std::move(task)();
    if (is_limited && std::chrono::floor<Micros>(Steady::now() - start) >= budget) return;
  }
}

// Destroying a task can post another.
void TickExecutor::Clear() {
  while (!ready_.empty() || !timers_.empty()) {
    std::exchange(ready_, {}).clear();
    std::exchange(timers_, {}).clear();
  }
}

}  // namespace arbiter::embed
