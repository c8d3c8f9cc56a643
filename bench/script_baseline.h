// What a team would write instead of using Arbiter: one Lua script for each cast, sent straight to
// Redis over 32 connections, each pipelined by 32. Nobody subscribes, which is in its favour.

#ifndef ARBITER_BENCH_SCRIPT_BASELINE_H_
#define ARBITER_BENCH_SCRIPT_BASELINE_H_

namespace arbiter::bench {

double ScriptCastsPerSecond(double seconds);

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_SCRIPT_BASELINE_H_
