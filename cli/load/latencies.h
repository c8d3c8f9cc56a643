// A histogram of times, which is exact to about 2% in constant memory.

#ifndef ARBITER_CLI_LOAD_LATENCIES_H_
#define ARBITER_CLI_LOAD_LATENCIES_H_

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

namespace arbiter::cli {

class Latencies {
 public:
  using Seconds = std::chrono::duration<double>;

  void Add(Seconds time);
  uint64_t count() const { return count_; }
  // `share` is from 0 to 1. With no times, it is 0.
  Seconds Quantile(double share) const;

  // A bar for each doubling of the time.
  std::string Draw() const;

 private:
  static constexpr size_t kPerDoubling = 32;
  static constexpr size_t kDoublings = 32;  // From a microsecond.

  static Seconds TopOf(size_t bucket);

  std::array<uint64_t, kPerDoubling * kDoublings> buckets_{};
  uint64_t count_ = 0;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LOAD_LATENCIES_H_
