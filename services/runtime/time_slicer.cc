#include "services/runtime/time_slicer.h"

#include <chrono>
#include <utility>

namespace arbiter {
namespace {

constexpr Micros kSliceTime = std::chrono::milliseconds(2);

}  // namespace

void TimeSlicer::Post(Task task) {
  if (tasks_.empty()) executor_.Post([this] { RunSlice(); });
  tasks_.push_back(std::move(task));
}

void TimeSlicer::RunSlice() {
  const Micros until = clock_.Now() + kSliceTime;
  size_t left = tasks_.size();
  do {
    std::move(tasks_.front())();
    tasks_.pop_front();
  } while (--left > 0 && clock_.Now() < until);
  if (!tasks_.empty()) executor_.Post([this] { RunSlice(); });
}

}  // namespace arbiter
