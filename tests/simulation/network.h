// The one thread's time and chance, the processes that share it, and the messages between them.

#ifndef ARBITER_TESTS_SIMULATION_NETWORK_H_
#define ARBITER_TESTS_SIMULATION_NETWORK_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <utility>

#include "absl/random/distributions.h"
#include "services/testing/manual_executor.h"

namespace arbiter::test {

class SimulatedProcess final : public Executor, public Clock {
 public:
  explicit SimulatedProcess(ManualExecutor& timeline) : timeline_(timeline) {}

  void Post(Task task) override { After(Micros(0), std::move(task)); }
  void After(Micros delay, Task task) override;
  Micros Now() const override { return timeline_.Now(); }

  bool alive() const { return alive_; }
  // None of its tasks runs again.
  void Kill() { alive_ = false; }
  void Freeze(Micros time) { thaws_at_ = Now() + time; }

 private:
  ManualExecutor& timeline_;
  bool alive_ = true;
  Micros thaws_at_{};
};

// Each is a chance, for each message or call.
struct Weather {
  double loss = 0;
  double repetition = 0;
  double long_delay = 0;
  double store_failure = 0;
  double missed_durability = 0;
};

class Network {
 public:
  static constexpr Micros kLongestDelay = std::chrono::seconds(4);

  explicit Network(uint64_t seed) : random(seed) {}

  bool Chance(double chance) { return chance > 0 && absl::Bernoulli(random, chance); }
  Micros UpTo(Micros most) { return Micros(absl::Uniform<int64_t>(random, 0, most.count())); }
  size_t Index(size_t size) { return absl::Uniform<size_t>(random, 0, size); }

  // That of one message. They overtake each other even in fair weather.
  Micros Delay();
  void Send(Executor& to, const std::function<void()>& message);

  ManualExecutor timeline;
  std::mt19937_64 random;
  Weather weather;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_SIMULATION_NETWORK_H_
