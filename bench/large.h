// Work at the limits, and how long other worlds wait meanwhile.

#ifndef ARBITER_BENCH_LARGE_H_
#define ARBITER_BENCH_LARGE_H_

#include "bench/figures.h"

namespace arbiter::bench {

void MeasureLargeOperations(Figures& figures);

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_LARGE_H_
