#include "bench/capacity.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/synchronization/notification.h"
#include "bench/casts.h"
#include "services/auth/jwt/tokens.h"
#include "tests/harness/web.h"

namespace arbiter::bench {
namespace {

using std::chrono::seconds;

double Resident(const test::Service& service) {
  return service.Metric("process_resident_memory_bytes");
}

// By each bucket's bound, in seconds.
std::map<double, double> LatenessCounts(const Stack& stack) {
  std::map<double, double> counts;
  for (const std::string& line : test::FindAll(
           stack.resolver.Get("/metrics"), R"(^arbiter_timer_lateness_seconds_bucket\{le="(.*)$)"))
    counts[std::stod(line)] = std::stod(line.substr(line.find(' ')));
  return counts;
}

// A delivery is one commit, of one cast, to one watcher. The watchers share a connection.
void MeasureDeliveries(Figures& figures, const std::string& key, auth::Role role) {
  constexpr int kWatchers = 1000;
  constexpr int kCasts = 100;
  const Stack stack;
  stack.AddWorlds(1, 2);
  struct Reader final : grpc::ClientReadReactor<v1::WatchResponse> {
    void OnReadDone(bool ok) override {
      if (!ok) return;
      *deliveries +=
          message.has_snapshot()
              ? 1
              : static_cast<int>(std::ranges::count_if(message.events(), &v1::Event::has_cue));
      StartRead(&message);
    }
    void OnDone(const grpc::Status&) override { ended.Notify(); }
    ~Reader() override {
      context->TryCancel();
      ended.WaitForNotification();
    }

    std::atomic<int>* deliveries = nullptr;
    std::unique_ptr<grpc::ClientContext> context;
    v1::WatchResponse message;
    absl::Notification ended;
  };
  const client::Client audience(stack.gateway.address(), test::Token("server"));
  std::atomic<int> deliveries = 0;
  v1::WatchRequest request;
  request.add_worlds(WorldAt(0));
  std::deque<Reader> readers;
  while (readers.size() < kWatchers) {
    Reader& reader = readers.emplace_back();
    reader.deliveries = &deliveries;
    reader.context = std::make_unique<grpc::ClientContext>();
    reader.context->AddMetadata("authorization",
                                "Bearer " + TokenOf(role, absl::StrCat("watcher", readers.size())));
    audience.stub().async()->Watch(reader.context.get(), &request, &reader);
    reader.StartRead(&reader.message);
    reader.StartCall();
  }
  CHECK(test::Eventually([&] { return deliveries == kWatchers; }));
  const auto fill = [](uint64_t, v1::ExecuteBatchesRequest& batch) {
    batch.Clear();
    for (const v1::Command& command : {AdvancePastCooldown(), Cast(0, 1)}) {
      batch.add_requests()->set_world(WorldAt(0));
      *batch.mutable_requests()->rbegin()->mutable_command() = command;
    }
  };
  for (int round = 1; round <= 3; ++round) {
    const Stopwatch stopwatch;
    stack.Drive({.fill = fill, .time = seconds(60), .most_batches = kCasts});
    CHECK(test::Eventually([&] { return deliveries == kWatchers * (1 + round * kCasts); }))
        << deliveries;
    figures.Add(key, kWatchers * kCasts / stopwatch.seconds());
  }
}

}  // namespace

// The second resolver has nothing but the worlds, where the first also has their journals.
void MeasureFootprint(Figures& figures) {
  constexpr size_t kHeroes = 20'000;
  constexpr size_t kWorlds = 3;
  Stack stack;
  stack.AddWorlds(kWorlds, kHeroes, v1::CLOCK_MANUAL, "Hero");
  figures.Add("redis_bytes_per_entity", stack.BytesOf("world") / kHeroes);

  for (const std::string_view key : absl::StrSplit(stack.redis.Key("*:journal:*"), ' '))
    stack.redis.Command({"DEL", std::string(key)});
  stack.RestartResolver();
  stack.AddWorlds(1, 1, v1::CLOCK_MANUAL, "Hero", kWorlds);
  double before = 0;
  for (size_t i = 0; i < kWorlds; ++i) {
    // The first load's scratch memory is used again by the others.
    if (i == 1) before = Resident(stack.resolver);
    const Stopwatch stopwatch;
    CHECK_EQ(stack.Number(WorldAt(i), "e0.Power"), 60);
    figures.Add("cold_load_ms_20000_entities", stopwatch.seconds() * 1e3);
  }
  figures.Add("resolver_bytes_per_entity",
              (Resident(stack.resolver) - before) / ((kWorlds - 1) * kHeroes));
}

void MeasureMovement(Figures& figures) {
  constexpr size_t kWalkers = 200;
  const Stack stack;
  stack.AddWorlds(1, kWalkers, v1::CLOCK_REAL_TIME, "Hero");
  const CueCounter watcher(stack, 1);
  const auto fill = [](uint64_t number, v1::ExecuteBatchesRequest& batch) {
    batch.Clear();
    v1::ExecuteRequest& request = *batch.add_requests();
    request.set_world(WorldAt(0));
    request.set_key(absl::StrCat(number));
    for (size_t i = 0; i < kWalkers; ++i) {
      v1::Position& position =
          (*request.mutable_command()->mutable_move()->mutable_positions())[EntityAt(i)];
      position.set_x(static_cast<double>(i) + 0.5);
      position.set_y(static_cast<double>(number) + 0.5);
    }
  };
  const double bytes = stack.BytesOf("feed");
  const double cpu = stack.Cpu().total();
  const cli::Tally tally = stack.Drive({.fill = fill, .time = seconds(8), .rate = 10});
  figures.Add("moving_zone_cpu_percent", (stack.Cpu().total() - cpu) / tally.time.count() * 100);
  figures.Add("moving_zone_median_ms", tally.latencies.Quantile(0.5).count() * 1e3);
  figures.Add("moving_zone_feed_bytes_per_s", (stack.BytesOf("feed") - bytes) / tally.time.count());
}

void MeasureFanOut(Figures& figures) {
  MeasureDeliveries(figures, "deliveries_per_s", auth::Role::kServer);
  MeasureDeliveries(figures, "deliveries_to_players_per_s", auth::Role::kPlayer);
}

// Each is a player's WebSocket, which watches one of 200 worlds.
void MeasureConnections(Figures& figures) {
  constexpr size_t kPlayers = 10'000;
  constexpr size_t kWorlds = 200;
  AllowManyFiles();
  const Stack stack;
  stack.AddWorlds(kWorlds, 1);
  const std::string address = stack.gateway.web_address();
  const double before = Resident(stack.gateway);
  std::deque<test::WebSocket> sockets;
  for (size_t i = 0; i < kPlayers; ++i) {
    test::WebSocket& socket = sockets.emplace_back(
        address, test::Bearer(TokenOf(auth::Role::kPlayer, absl::StrCat("watcher", i))));
    CHECK(socket
              .Ask(absl::StrCat(R"({"id": 1, "watch": {"worlds": [")", WorldAt(i % kWorlds),
                                R"("]}})"))
              .watch()
              .has_snapshot());
  }
  CHECK(test::Eventually([&] { return stack.gateway.Metric("arbiter_sessions") == kPlayers; }));
  figures.Add("gateway_bytes_per_connection", (Resident(stack.gateway) - before) / kPlayers);
}

// 100,000 effects with a period of 5 seconds, in 500 watched worlds. Lateness is of each turn's
// first.
void MeasureTimers(Figures& figures) {
  constexpr size_t kWorlds = 500;
  const Stack stack;
  stack.AddWorlds(kWorlds, 200, v1::CLOCK_REAL_TIME, "Troll");
  const CueCounter watcher(stack, kWorlds);
  std::this_thread::sleep_for(seconds(5));
  std::map<double, double> before = LatenessCounts(stack);
  const double cpu = stack.Cpu().total();
  std::this_thread::sleep_for(seconds(10));
  figures.Add("periodic_cpu_percent", (stack.Cpu().total() - cpu) / 10 * 100);
  std::map<double, double> counts = LatenessCounts(stack);
  for (auto& [bound, count] : counts) count -= before[bound];
  for (const auto& [key, share] : {std::pair("periodic_p50_late_ms_at_most", 0.5),
                                   std::pair("periodic_p99_late_ms_at_most", 0.99)}) {
    const double enough = share * counts.rbegin()->second;
    figures.Add(key, 1e3 * absl::c_find_if(counts, [&](const auto& bucket) {
                             return bucket.second >= enough;
                           })->first);
  }
}

// Each has an entity with lasting effects. They leave the resolver's memory after its cache time.
void MeasureSleep(Figures& figures) {
  constexpr size_t kWorlds = 100'000;
  const Stack stack;
  stack.AddWorlds(kWorlds, 1, v1::CLOCK_REAL_TIME);
  std::this_thread::sleep_for(seconds(30));
  CHECK(test::Eventually([&] { return stack.resolver.Metric("arbiter_cached_worlds") == 0; }));
  const double cpu = stack.Cpu().total();
  std::this_thread::sleep_for(seconds(10));
  figures.Add("sleeping_cpu_percent", (stack.Cpu().total() - cpu) / 10 * 100);
  figures.Add(
      "redis_bytes_per_sleeping_world",
      std::stod(
          test::FindAll(stack.redis.Command({"INFO", "memory"}), "^used_memory:([0-9]+)").at(0)) /
          kWorlds);
}

// 10,000 abilities with an effect each, where a large game has about 1,000.
void MeasureLargePack(Figures& figures) {
  const Stack stack;
  stack.AddWorlds(1, 2);
  const std::string text = PackWithSpells(10'000);
  const Stopwatch publishing;
  stack.Publish("bench", text);
  figures.Add("large_pack_publish_ms", publishing.seconds() * 1e3);
  const double before = Resident(stack.resolver);
  const Stopwatch opening;
  stack.AddWorlds(1, 2, v1::CLOCK_MANUAL, "Fighter", 1);
  figures.Add("large_pack_first_world_ms", opening.seconds() * 1e3);
  figures.Add("large_pack_resolver_megabytes", (Resident(stack.resolver) - before) / 1e6);
  for (int round = 0; round < 3; ++round) {
    const double usual = MedianCastTime(stack.server, WorldAt(0), 500);
    figures.Add("large_pack_slowdown", MedianCastTime(stack.server, WorldAt(1), 500) / usual);
  }
}

}  // namespace arbiter::bench
