// An executor and a clock that move only when a test says so.

#ifndef ARBITER_SERVICES_TESTING_MANUAL_EXECUTOR_H_
#define ARBITER_SERVICES_TESTING_MANUAL_EXECUTOR_H_

#include <map>
#include <utility>

#include "services/runtime/executor.h"

namespace arbiter::test {

class ManualExecutor final : public Executor, public Clock {
 public:
  void Post(Task task) override { After(Micros(0), std::move(task)); }
  void After(Micros delay, Task task) override { tasks_.emplace(now_ + delay, std::move(task)); }
  Micros Now() const override { return now_; }

  // Runs everything that is due within `time`.
  void Run(Micros time = Micros(0)) {
    const Micros until = now_ + time;
    while (!tasks_.empty() && tasks_.begin()->first <= until) {
      auto next = tasks_.extract(tasks_.begin());
      now_ = next.key();
      std::move(next.mapped())();
    }
    now_ = until;
  }

 private:
  Micros now_{};
  std::multimap<Micros, Task> tasks_;
};

}  // namespace arbiter::test

#endif  // ARBITER_SERVICES_TESTING_MANUAL_EXECUTOR_H_
