// `./dev bench [--json] [--quick] [PART...]` measures Arbiter, as docs/reference/performance.md
// describes.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iostream>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "bench/capacity.h"
#include "bench/casts.h"
#include "bench/echo.h"
#include "bench/history.h"
#include "bench/large.h"
#include "bench/one_core.h"
#include "bench/throughput.h"
#include "bench/zone.h"

namespace arbiter::bench {
namespace {

constexpr int kRounds = 5;
constexpr int kUnaryCasts = 1000;
constexpr Effort kQuick{.run_seconds = 8, .script_rounds = 1};

void MeasureLatency(Figures& figures) {
  const Echo echo;
  const Stack stack;
  stack.AddWorlds(1, 200);
  stack.AddWorlds(1, 20'000, v1::CLOCK_MANUAL, "Fighter", 1);
  CueCounter watcher(stack, 2);
  for (int round = 1; round <= kRounds; ++round) {
    const double least =
        MedianCastTime(echo.client(), WorldAt(0), kUnaryCasts, /*advancing=*/false);
    const double small = MedianCastTime(stack.server, WorldAt(0), kUnaryCasts);
    const double big = MedianCastTime(stack.server, WorldAt(1), kUnaryCasts);
    watcher.Await(uint64_t{2} * kUnaryCasts * round);
    figures.Add("echo_median_ms", least * 1e3);
    figures.Add("cast_median_ms", small * 1e3);
    figures.Add("latency_vs_echo", small / least);
    figures.Add("big_world_slowdown", big / small);
  }
  CHECK_EQ(stack.Number(WorldAt(1), "e1.Health"), kFull - kRounds * kUnaryCasts * kDamage);
}

using Part = std::pair<std::string_view, std::function<void(Figures&)>>;

std::vector<Part> PartsWith(const Effort& effort) {
  const auto with_effort = [&](void (*measure)(Figures&, const Effort&)) {
    return [=](Figures& figures) { measure(figures, effort); };
  };
  return {
      {"engine", MeasureEngine},
      {"library", MeasureLibrary},
      {"tick", with_effort(MeasureTick)},
      {"durable_tick", with_effort(MeasureDurableTick)},
      {"recorded_tick", with_effort(MeasureRecordedTick)},
      {"boss", with_effort(MeasureBoss)},
      {"scattered", with_effort(MeasureScattered)},
      {"failover", with_effort(MeasureFailover)},
      {"latency", MeasureLatency},
      {"real_time", MeasureRealTime},
      {"footprint", MeasureFootprint},
      {"movement", MeasureMovement},
      {"zones", MeasureZones},
      {"auras", MeasureAuras},
      {"large", MeasureLargeOperations},
      {"fan_out", MeasureFanOut},
      {"connections", MeasureConnections},
      {"timers", MeasureTimers},
      {"sleep", MeasureSleep},
      {"large_pack", MeasureLargePack},
      {"history", MeasureHistory},
  };
}

int Main(std::set<std::string_view> arguments) {
  if (arguments.contains("--echo")) ServeEcho();
  const bool json = arguments.erase("--json") > 0;
  const std::vector<Part> parts = PartsWith(arguments.erase("--quick") > 0 ? kQuick : Effort());
  for (const std::string_view name : arguments) {
    if (std::ranges::find(parts, name, &Part::first) != parts.end()) continue;
    std::cerr << "Usage: ./dev bench [--json] [--quick] [PART...]\nThe parts are:";
    for (const Part& part : parts) std::cerr << " " << part.first;
    std::cerr << "\n";
    return 2;
  }

  Figures figures;
  for (const auto& [name, measure] : parts) {
    if (arguments.empty() || arguments.contains(name)) measure(figures);
  }
  std::cout << (json ? figures.AsJson() : figures.AsText());
  return 0;
}

}  // namespace
}  // namespace arbiter::bench

int main(int argc, char** argv) { return arbiter::bench::Main({argv + 1, argv + argc}); }
