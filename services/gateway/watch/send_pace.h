// A message costs a gateway about as much whatever it holds. So the more that players have to be
// sent, the longer each world leaves between its messages to them, and the more commits each has.
// A gateway with little to send leaves no gap.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_SEND_PACE_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_SEND_PACE_H_

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "services/gateway/core/environment.h"

namespace arbiter::gateway {

class SendPace {
 public:
  explicit SendPace(const Environment& env) : env_(env), counted_from_(env.clock.Now()) {}

  // Notes that a commit has something for this many players, and returns the gap.
  Micros Note(size_t players) {
    demand_ += static_cast<int64_t>(players);
    const Micros elapsed = env_.clock.Now() - counted_from_;
    if (elapsed < kCountingTime) return gap_;
    const Micros wanted =
        kGapForEachPerSecond * demand_ * Micros(std::chrono::seconds(1)).count() / elapsed.count();
    gap_ = wanted < kShortestGap ? Micros(0) : std::min(wanted, env_.options.watch_delay);
    counted_from_ += elapsed;
    demand_ = 0;
    return gap_;
  }

 private:
  static constexpr Micros kCountingTime = std::chrono::milliseconds(500);
  // So the gap starts at 2,500 messages a second, and is 100 ms at 25,000.
  static constexpr Micros kGapForEachPerSecond{4};
  static constexpr Micros kShortestGap = std::chrono::milliseconds(10);

  const Environment& env_;
  Micros counted_from_;
  int64_t demand_ = 0;  // The messages that there would have been with no gap.
  Micros gap_{};
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_SEND_PACE_H_
