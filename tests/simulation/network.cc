#include "tests/simulation/network.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <utility>

namespace arbiter::test {

void SimulatedProcess::After(Micros delay, Task task) {
  timeline_.After(delay, [this, task = std::move(task)]() mutable {
    if (!alive_) return;
    if (Now() < thaws_at_) {
      After(thaws_at_ - Now(), std::move(task));
    } else {
      std::move(task)();
    }
  });
}

Micros Network::Delay() {
  // A slow message is about as likely to take tens of milliseconds as seconds.
  if (Chance(weather.long_delay)) return UpTo(kLongestDelay / (int64_t{1} << Index(7)));
  return Micros(100) + UpTo(std::chrono::milliseconds(4));
}

void Network::Send(Executor& to, const std::function<void()>& message) {
  if (!Chance(weather.loss)) to.After(Delay(), message);
  if (Chance(weather.repetition))
    to.After(Delay() + UpTo(kLongestDelay / (int64_t{1} << Index(12))), message);
}

}  // namespace arbiter::test
