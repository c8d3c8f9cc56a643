// A Redis, a resolver and a gateway as separate processes, with the pack. They have the shipped
// defaults but for the durability level, unless Redis syncs each write.

#ifndef ARBITER_BENCH_STACK_H_
#define ARBITER_BENCH_STACK_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "bench/work.h"
#include "cli/load/driver.h"
#include "services/auth/jwt/tokens.h"
#include "tests/harness/services.h"

namespace arbiter::bench {

using Stub = client::Client::Stub;

// When Redis syncs its append-only file, if it has one.
enum class Syncing : uint8_t { kNever, kEverySecond, kAlways };

std::vector<std::string> RedisFlagsFor(Syncing syncing);
// Of one Redis server, since it started.
double CpuSecondsOf(const test::RedisServer& redis);

std::string WorldAt(size_t index);
// For every world.
std::string TokenOf(auth::Role role, const std::string& subject);
// Raises this process's limit on open files.
void AllowManyFiles();

struct CpuSeconds {
  double gateway = 0;
  double resolver = 0;
  double redis = 0;
  double load = 0;  // This process, which also watches.

  // Without the load.
  double total() const { return gateway + resolver + redis; }
  CpuSeconds operator-(const CpuSeconds& before) const {
    return {gateway - before.gateway, resolver - before.resolver, redis - before.redis,
            load - before.load};
  }
};

struct Stack {
  explicit Stack(Syncing syncing = Syncing::kNever, bool with_second_resolver = false,
                 const std::string& database = "");
  // Lets the services exit by themselves, so that an instrumented build writes its profile.
  ~Stack();

  // The new one has the same address, and nothing in memory.
  void RestartResolver();

  void Publish(const std::string& name, std::string_view text) const;
  // Those from `first`, each with entities from e0.
  void AddWorlds(size_t count, size_t entities, v1::Clock clock = v1::CLOCK_MANUAL,
                 const std::string& archetype = "Fighter", size_t first = 0) const;
  double Number(const std::string& world, const std::string& formula) const;
  // In Redis, of the first world's key of this kind: `world`, `feed` or `journal`.
  double BytesOf(std::string_view kind) const;
  CpuSeconds Cpu() const;
  // Every command must be accepted.
  cli::Tally Drive(const cli::LoadPlan& plan) const;

  const std::vector<std::string> flags;  // Of every service.
  test::RedisServer redis;
  test::Service resolver;
  std::optional<test::Service> second_resolver;
  test::Service gateway;
  client::Client admin;
  client::Client server;
};

// Reads some worlds every few milliseconds, for as long as it lives, to see how long others wait.
class Bystander {
 public:
  // Returns once the worlds have been read once.
  Bystander(const Stack& stack, std::vector<std::string> worlds);

  // Since this was last called.
  double TakeLongestWaitMs() { return longest_ms_.exchange(0); }

 private:
  const client::Client client_;
  std::atomic<double> longest_ms_ = 0;
  std::jthread reader_;
};

// One stream on the first so many worlds, which counts the cues that it is sent.
class CueCounter {
 public:
  // Returns once it has their snapshots.
  CueCounter(const Stack& stack, size_t worlds);
  ~CueCounter() { context_->TryCancel(); }

  void Await(uint64_t cues);

 private:
  const client::Client client_;
  const std::unique_ptr<grpc::ClientContext> context_ = client_.NewContext();
  absl::Mutex mutex_;
  uint64_t snapshots_ = 0;
  uint64_t cues_ = 0;
  std::jthread reader_;
};

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_STACK_H_
