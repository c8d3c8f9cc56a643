// What a team would write instead of using Arbiter: one Lua script for each cast, sent straight to
// Redis over 32 connections, each pipelined by 32. Nobody subscribes, which is in its favour.

#ifndef ARBITER_BENCH_SCRIPT_BASELINE_H_
#define ARBITER_BENCH_SCRIPT_BASELINE_H_

#include "bench/stack.h"

namespace arbiter::bench {

struct ScriptResult {
  double per_second;
  double cpu_seconds_per_cast;  // In Redis.
};

// A run is shorter than its keys live, so it never pays for their expiry, which is also in its
// favour.
ScriptResult RunScript(double seconds, Syncing syncing);

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_SCRIPT_BASELINE_H_
