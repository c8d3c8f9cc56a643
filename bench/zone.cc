#include "bench/zone.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "bench/crowd.h"
#include "bench/stack.h"

namespace arbiter::bench {
namespace {

constexpr double kReportsASecond = 10;
constexpr double kSpacing = 10;
// It holds about 20 others, on average, in a zone of 200.
constexpr double kViewRadius = 28.5;

// Each walks a circle about its place in a square, at a tenth of the view's radius a second.
// Coordinates are floats, as most engines have them.
void Walk(size_t entities, uint64_t report, v1::Command& command) {
  constexpr double kCircleRadius = 8;
  const auto columns = static_cast<size_t>(std::ceil(std::sqrt(entities)));
  const double turned =
      static_cast<double>(report) / kReportsASecond * kViewRadius / 10 / kCircleRadius;
  for (size_t i = 0; i < entities; ++i) {
    const size_t row = i / columns;
    const double angle = static_cast<double>(i * i) + (i % 2 == 0 ? turned : -turned);
    v1::Position& position = (*command.mutable_move()->mutable_positions())[EntityAt(i)];
    position.set_x(static_cast<float>(static_cast<double>(i % columns) * kSpacing +
                                      kCircleRadius * std::cos(angle)));
    position.set_y(
        static_cast<float>(static_cast<double>(row) * kSpacing + kCircleRadius * std::sin(angle)));
  }
}

cli::LoadPlan Walking(size_t zones, size_t entities, double seconds) {
  return {.fill =
              [=](uint64_t number, v1::ExecuteBatchesRequest& batch) {
                v1::ExecuteRequest& request =
                    batch.requests().empty() ? *batch.add_requests() : *batch.mutable_requests(0);
                request.set_world(WorldAt(number % zones));
                Walk(entities, number / zones, *request.mutable_command());
              },
          .time = Seconds(seconds),
          .rate = kReportsASecond * static_cast<double>(zones)};
}

void AddZones(const Stack& stack, const CrowdShape& shape) {
  stack.AddWorlds(shape.zones, shape.players_in_a_zone, v1::CLOCK_REAL_TIME);
  const auto fill = [&](uint64_t zone, v1::ExecuteBatchesRequest& batch) {
    batch.Clear();
    Walk(shape.players_in_a_zone, 0, *batch.add_requests()->mutable_command());
    for (size_t i = 0; i < shape.players_in_a_zone; ++i) {
      v1::Modify& modify = *batch.add_requests()->mutable_command()->mutable_modify();
      modify.set_entity(EntityAt(i));
      modify.mutable_player()->set_value(Crowd::PlayerAt(zone, i));
    }
    for (v1::ExecuteRequest& request : *batch.mutable_requests()) request.set_world(WorldAt(zone));
  };
  stack.Drive({.fill = fill, .time = std::chrono::minutes(1), .most_batches = shape.zones});
}

// The first seconds fill what the gateway keeps for resuming, and are not counted.
void MeasureCrowd(Figures& figures, const std::string& prefix, const CrowdShape& shape) {
  constexpr double kWarmUpSeconds = 3;
  const Stack stack;
  AddZones(stack, shape);
  const double resident = stack.gateway.Metric("process_resident_memory_bytes");
  Crowd crowd(stack.gateway.web_address(), shape);
  crowd.StartCasting();
  std::optional<Stopwatch> stopwatch;
  Crowd::Counts before;
  CpuSeconds cpu;
  cli::LoadPlan plan = Walking(shape.zones, shape.players_in_a_zone, kWarmUpSeconds + 8);
  plan.on_progress = [&](const cli::Tally& so_far) {
    if (stopwatch || so_far.time.count() < kWarmUpSeconds) return;
    cpu = stack.Cpu();
    before = crowd.counts();
    stopwatch.emplace();
  };
  const cli::Tally tally = stack.Drive(plan);
  const Crowd::Counts after = crowd.counts();
  cpu = stack.Cpu() - cpu;
  const auto players = static_cast<double>(shape.zones * shape.players_in_a_zone);
  const double seconds = stopwatch.value_or(Stopwatch()).seconds();
  const double player_seconds = players * seconds;
  CHECK_GT(static_cast<double>(after.casts - before.casts), 0.45 * player_seconds);
  figures.Add(prefix + "players_per_gateway_core", player_seconds / cpu.gateway);
  figures.Add(prefix + "players_per_resolver_core", player_seconds / cpu.resolver);
  figures.Add(prefix + "players_per_redis_core", player_seconds / cpu.redis);
  figures.Add(prefix + "bytes_per_player_s",
              static_cast<double>(after.bytes - before.bytes) / player_seconds);
  figures.Add(prefix + "positions_per_player_s",
              static_cast<double>(after.sampled_positions - before.sampled_positions) /
                  static_cast<double>(after.sampled_players) / seconds);
  figures.Add(prefix + "gateway_bytes_per_player",
              (stack.gateway.Metric("process_resident_memory_bytes") - resident) / players);
  figures.Add(prefix + "report_p99_ms", tally.latencies.Quantile(0.99).count() * 1e3);
}

// After a short break players are sent what they missed, and after a longer one snapshots.
void MeasureReconnection(Figures& figures) {
  const CrowdShape shape{.zones = 5, .radius = kViewRadius};
  const Stack stack;
  AddZones(stack, shape);
  stack.AddWorlds(1, 1, v1::CLOCK_REAL_TIME, "Fighter", shape.zones);
  Crowd crowd(stack.gateway.web_address(), shape);
  crowd.StartCasting();
  const std::jthread server(
      [&] { stack.Drive(Walking(shape.zones, shape.players_in_a_zone, 12)); });
  double longest = 0;
  for (const double seconds_away : {0.1, 3.0}) {
    std::this_thread::sleep_for(std::chrono::seconds(2));
    crowd.Disconnect();
    std::this_thread::sleep_for(Seconds(seconds_away));
    Bystander bystander(stack, {WorldAt(shape.zones)});
    crowd.Resume();
    longest = std::max(longest, bystander.TakeLongestWaitMs());
  }
  figures.Add("reconnect_stall_ms", longest);
}

// Every other mover has an aura, which holds about 7 others.
double AuraRoundMs(size_t movers) {
  const Stack stack;
  stack.Publish("bench", absl::StrReplaceAll(kPack, {{"\neffects:\n", R"(
effects:
  Banner: {duration: infinite, aura: {effect: Rallied, radius: 15}}
  Rallied: {duration: infinite, modifiers: [{attribute: Armor, value: 1}]}
)"}}));
  stack.AddWorlds(1, movers);
  const auto fill = [&](uint64_t number, v1::ExecuteBatchesRequest& batch) {
    batch.Clear();
    if (number == 0) Walk(movers, 0, *batch.add_requests()->mutable_command());
    for (size_t i = 0; number == 1 && i < movers; i += 2) {
      v1::Apply& apply = *batch.add_requests()->mutable_command()->mutable_apply();
      apply.set_effect("Banner");
      apply.set_target(EntityAt(i));
    }
    for (v1::ExecuteRequest& request : *batch.mutable_requests()) request.set_world(WorldAt(0));
  };
  stack.Drive({.fill = fill, .time = std::chrono::minutes(1), .most_batches = 2});
  cli::LoadPlan plan = Walking(1, movers, 3);
  plan.rate = 0;
  return stack.Drive(plan).latencies.Quantile(0.5).count() * 1e3;
}

}  // namespace

void MeasureZones(Figures& figures) {
  MeasureCrowd(figures, "", {.zones = 5, .radius = kViewRadius});
  MeasureCrowd(figures, "binary_", {.zones = 10, .radius = kViewRadius, .binary = true});
  MeasureCrowd(figures, "five_zones_binary_", {.zones = 5, .radius = kViewRadius, .binary = true});
  MeasureCrowd(figures, "one_zone_binary_", {.radius = kViewRadius, .binary = true});
  MeasureCrowd(figures, "tenfold_zone_binary_",
               {.players_in_a_zone = 2000, .radius = kViewRadius, .binary = true});
  MeasureReconnection(figures);
}

void MeasureAuras(Figures& figures) {
  figures.Add("aura_round_ms", AuraRoundMs(2000));
  figures.Add("tenfold_aura_round_ms", AuraRoundMs(20'000));
}

}  // namespace arbiter::bench
