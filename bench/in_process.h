// The engine alone, on one core.

#ifndef ARBITER_BENCH_IN_PROCESS_H_
#define ARBITER_BENCH_IN_PROCESS_H_

#include <cstddef>

namespace arbiter::bench {

// In a world of `entities`, of which 32 cast at 32 others. The time includes reading each command's
// message and each cooldown's expiry.
double EngineCastsPerSecond(size_t entities, double seconds);

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_IN_PROCESS_H_
