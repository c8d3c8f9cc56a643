// The measurements that have no baseline. Each starts a Stack of its own.

#ifndef ARBITER_BENCH_CAPACITY_H_
#define ARBITER_BENCH_CAPACITY_H_

#include "bench/figures.h"

namespace arbiter::bench {

void MeasureFootprint(Figures& figures);
void MeasureMovement(Figures& figures);
void MeasureFanOut(Figures& figures);
void MeasureConnections(Figures& figures);
void MeasureTimers(Figures& figures);
void MeasureSleep(Figures& figures);
void MeasureLargePack(Figures& figures);

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_CAPACITY_H_
