// Runs tasks in order, a few milliseconds' worth at a time. However many are waiting, the
// executor then gets to its sockets and timers, so that leases are renewed and commits go out.

#ifndef ARBITER_SERVICES_RUNTIME_TIME_SLICER_H_
#define ARBITER_SERVICES_RUNTIME_TIME_SLICER_H_

#include <deque>

#include "services/runtime/executor.h"

namespace arbiter {

class TimeSlicer {
 public:
  TimeSlicer(const Clock& clock, Executor& executor) : clock_(clock), executor_(executor) {}

  // `task` runs later, never at once.
  void Post(Task task);

 private:
  void RunSlice();

  const Clock& clock_;
  Executor& executor_;
  std::deque<Task> tasks_;  // A slice is scheduled or running while there are any.
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_TIME_SLICER_H_
