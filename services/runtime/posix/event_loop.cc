#include "services/runtime/posix/event_loop.h"

#include <future>
#include <thread>
#include <utility>

#include "boost/asio/executor_work_guard.hpp"
#include "boost/asio/io_context.hpp"
#include "boost/asio/post.hpp"
#include "boost/asio/steady_timer.hpp"

namespace arbiter {

namespace asio = boost::asio;

struct EventLoop::Thread {
  asio::io_context io;
  asio::executor_work_guard<asio::io_context::executor_type> keep_running =
      asio::make_work_guard(io);
  std::thread thread{[this] { io.run(); }};
};

EventLoop::EventLoop() : thread_(std::make_unique<Thread>()) {}

EventLoop::~EventLoop() { Stop(); }

void EventLoop::Post(Task task) {
  asio::post(io(), [task = std::move(task)]() mutable { std::move(task)(); });
}

void EventLoop::After(Micros delay, Task task) {
  auto timer = std::make_unique<asio::steady_timer>(io(), delay);
  asio::steady_timer& waiting = *timer;
  waiting.async_wait([timer = std::move(timer), task = std::move(task)](
                         boost::system::error_code) mutable { std::move(task)(); });
}

Micros EventLoop::Now() const {
  return std::chrono::duration_cast<Micros>(std::chrono::steady_clock::now().time_since_epoch());
}

void EventLoop::Call(absl::FunctionRef<void()> task) {
  std::packaged_task<void()> call(task);
  const std::future<void> done = call.get_future();
  Post(std::move(call));
  done.wait();
}

void EventLoop::Stop() {
  io().stop();
  if (thread_->thread.joinable()) thread_->thread.join();
}

asio::io_context& EventLoop::io() { return thread_->io; }

}  // namespace arbiter
