// `./dev bench [--json] [PART...]` measures Arbiter, as docs/performance.md describes.

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "bench/capacity.h"
#include "bench/casts.h"
#include "bench/echo.h"
#include "bench/script_baseline.h"
#include "tests/harness/process.h"

namespace arbiter::bench {
namespace {

constexpr int kRounds = 5;
constexpr double kSeconds = 3;
constexpr int kUnaryCasts = 1000;

constexpr Shape kTick{.worlds = 64, .attackers = 32, .targets = 32, .window = 256};
constexpr Shape kBoss{.worlds = 1, .attackers = 40, .targets = 1, .window = 48};
constexpr Shape kScattered{
    .worlds = 10'000, .attackers = 1, .targets = 1, .worlds_in_a_batch = 100, .window = 20};
// One world's journal is full after about this many, until the repeat window has passed.
constexpr uint64_t kMaxBossCasts = 120'000;

void AddCosts(Figures& figures, const std::string& name, const Casts::Result& result) {
  const auto& [gateway, resolver, redis] = result.cpu;
  for (const auto& [process, seconds] :
       {std::pair("gateway", gateway), std::pair("resolver", resolver), std::pair("redis", redis)})
    figures.Add(absl::StrCat(name, "_", process, "_us_per_cast"), seconds * 1e6 / result.casts);
}

// Each round has the baseline just before it.
void Compare(Figures& figures, const std::string& name, absl::FunctionRef<Casts::Result()> run) {
  for (int round = 0; round < kRounds; ++round) {
    const double script = ScriptCastsPerSecond(kSeconds / 2);
    const Casts::Result result = run();
    figures.Add("script_casts_per_s", script);
    figures.Add(name + "_casts_per_s", result.per_second);
    figures.Add(name + "_vs_script", result.per_second / script);
    AddCosts(figures, name, result);
  }
}

double EngineCastsPerSecond(size_t entities, double seconds) {
  test::Process engine(
      {test::SourcePath("bench/in_process"), absl::StrCat(entities), absl::StrCat(seconds)});
  CHECK_EQ(engine.Wait(), 0) << engine.output();
  return std::stod(engine.output());
}

void MeasureEngine(Figures& figures) {
  for (int round = 0; round < kRounds; ++round) {
    const double small = EngineCastsPerSecond(64, 1);
    figures.Add("engine_casts_per_s", small);
    figures.Add("engine_big_world_slowdown",
                EngineCastsPerSecond(200, 0.3) / EngineCastsPerSecond(20'000, 0.3));
  }
}

void MeasureTick(Figures& figures) {
  Compare(figures, "tick", [] { return Casts(kTick).Run(kSeconds); });
  for (int round = 0; round < kRounds; ++round) {
    Casts casts(kTick);
    for (const auto& [name, share] : {std::pair("quarter", 0.25), std::pair("half", 0.5)}) {
      const Casts::Result result = casts.Run(kSeconds, figures.Median("tick_casts_per_s") * share);
      const cli::Latencies& latencies = result.latencies;
      AddCosts(figures, absl::StrCat(name, "_load"), result);
      figures.Add(absl::StrCat("p50_ms_at_", name, "_load"), latencies.Quantile(0.5).count() * 1e3);
      figures.Add(absl::StrCat("p99_ms_at_", name, "_load"),
                  latencies.Quantile(0.99).count() * 1e3);
    }
    figures.Add("journal_bytes_per_cast", casts.JournalBytesPerCast());
  }
}

void MeasureRealTime(Figures& figures) {
  Shape shape = kTick;
  shape.window = shape.worlds;
  shape.real_time = true;
  for (int round = 0; round < 3; ++round)
    figures.Add("tick_everysec_casts_per_s", Casts(shape).Run(kSeconds).per_second);
}

void MeasureBoss(Figures& figures) {
  Compare(figures, "boss", [] { return Casts(kBoss).Run(kSeconds, 0, kMaxBossCasts); });
}

void MeasureScattered(Figures& figures) {
  Casts casts(kScattered);
  Compare(figures, "scattered", [&] { return casts.Run(kSeconds); });
}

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

using Part = std::pair<std::string_view, void (*)(Figures&)>;

constexpr auto kParts = std::to_array<Part>({
    {"engine", MeasureEngine},
    {"tick", MeasureTick},
    {"boss", MeasureBoss},
    {"scattered", MeasureScattered},
    {"latency", MeasureLatency},
    {"real_time", MeasureRealTime},
    {"footprint", MeasureFootprint},
    {"movement", MeasureMovement},
    {"fan_out", MeasureFanOut},
    {"connections", MeasureConnections},
    {"timers", MeasureTimers},
    {"sleep", MeasureSleep},
    {"large_pack", MeasureLargePack},
});

int Main(std::set<std::string_view> arguments) {
  if (arguments.contains("--echo")) ServeEcho();
  const bool json = arguments.erase("--json") > 0;
  for (const std::string_view name : arguments) {
    if (std::ranges::find(kParts, name, &Part::first) != kParts.end()) continue;
    std::cerr << "Usage: ./dev bench [--json] [PART...]\nThe parts are:";
    for (const Part& part : kParts) std::cerr << " " << part.first;
    std::cerr << "\n";
    return 2;
  }
  std::cerr << "The services run with " << kDurabilityFlag << ".\n";
  Figures figures;
  for (const auto& [name, measure] : kParts) {
    if (arguments.empty() || arguments.contains(name)) measure(figures);
  }
  std::cout << (json ? figures.AsJson() : figures.AsText());
  return 0;
}

}  // namespace
}  // namespace arbiter::bench

int main(int argc, char** argv) { return arbiter::bench::Main({argv + 1, argv + argc}); }
