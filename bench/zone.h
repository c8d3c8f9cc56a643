// Crowded zones, in which every entity moves.

#ifndef ARBITER_BENCH_ZONE_H_
#define ARBITER_BENCH_ZONE_H_

#include "bench/figures.h"

namespace arbiter::bench {

void MeasureZones(Figures& figures);
void MeasureAuras(Figures& figures);

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_ZONE_H_
