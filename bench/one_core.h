// What runs in one process, with no service: the engine alone, and the library.

#ifndef ARBITER_BENCH_ONE_CORE_H_
#define ARBITER_BENCH_ONE_CORE_H_

#include "bench/figures.h"

namespace arbiter::bench {

void MeasureEngine(Figures& figures);
void MeasureLibrary(Figures& figures);

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_ONE_CORE_H_
