// The real Executor and Clock: one thread, which also does the I/O of Redis and of the status port.

#ifndef ARBITER_SERVICES_RUNTIME_POSIX_EVENT_LOOP_H_
#define ARBITER_SERVICES_RUNTIME_POSIX_EVENT_LOOP_H_

#include <memory>

#include "absl/functional/function_ref.h"
#include "services/runtime/executor.h"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}  // namespace boost::asio

namespace arbiter {

class EventLoop final : public Executor, public Clock {
 public:
  // Starts the thread.
  EventLoop();
  ~EventLoop() override;

  void Post(Task task) override;
  void After(Micros delay, Task task) override;
  Micros Now() const override;

  // From another thread: runs `task` on the loop, and waits for it.
  void Call(absl::FunctionRef<void()> task);

  // Joins the thread. No task runs afterwards, so what tasks refer to can then be destroyed.
  void Stop();

  boost::asio::io_context& io();

 private:
  struct Thread;
  std::unique_ptr<Thread> thread_;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_POSIX_EVENT_LOOP_H_
