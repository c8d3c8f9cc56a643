#include "clients/cpp/retry_clock.h"

#include <algorithm>
#include <chrono>
#include <ctime>

namespace arbiter::client {
namespace {

// A smaller difference is jitter between the two clocks. It accumulates until it reaches this.
constexpr Duration kLeastJump = std::chrono::seconds(1);
// No server remembers a request for longer.
constexpr Duration kLongestLimit = std::chrono::hours(24);

// Linux, Android and Apple's systems each have a clock that runs on through sleep.
Duration Uptime() {
#if defined(__linux__) || defined(__APPLE__)
#ifdef __linux__
  constexpr clockid_t kClock = CLOCK_BOOTTIME;
#else
  constexpr clockid_t kClock = CLOCK_MONOTONIC;
#endif
  timespec time{};
  clock_gettime(kClock, &time);
  return std::chrono::floor<Duration>(std::chrono::seconds(time.tv_sec) +
                                      std::chrono::nanoseconds(time.tv_nsec));
#else
  return std::chrono::floor<Duration>(Now().time_since_epoch());
#endif
}

DeviceTime SystemTime() {
  return {Uptime(),
          std::chrono::floor<Duration>(std::chrono::system_clock::now().time_since_epoch())};
}

Duration OffsetOf(const DeviceTime& time) { return time.wall - time.steady; }

}  // namespace

RetryClock::RetryClock(const Options& options)
    : device_(options.clock != nullptr ? options.clock : SystemTime),
      limit_(std::min(options.retry_limit, kLongestLimit)),
      offset_(OffsetOf(device_())) {}

// A forward jump may have been sleep. A backward jump may hide any amount of sleep, so it ends
// every open retry window.
Duration RetryClock::Read() {
  const DeviceTime time = device_();
  if (const Duration jump = OffsetOf(time) - offset_; std::chrono::abs(jump) >= kLeastJump) {
    skipped_ += jump > Duration(0) ? jump : limit_;
    offset_ += jump;
  }
  return time.steady + skipped_;
}

}  // namespace arbiter::client
