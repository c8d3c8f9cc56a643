// A Store on a real event loop, for tests on another thread.

#ifndef ARBITER_TESTS_HARNESS_STORE_RIG_H_
#define ARBITER_TESTS_HARNESS_STORE_RIG_H_

#include <chrono>
#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/log/check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "services/runtime/posix/prometheus_registry.h"
#include "services/store/redis/redis_store.h"
#include "tests/harness/redis_server.h"

namespace arbiter::test {

struct StoreLoop {
  ~StoreLoop() { loop.Stop(); }

  // Returns once it can be used.
  void Open(std::string_view url, store::RedisOptions options = {}) {
    options.address = store::RedisAddress::Parse(url).value();
    options.partitions = 8;
    store = store::OpenRedisStore(loop, options, registry, [](const absl::Status& why) {
              CHECK_OK(why);
            }).value();
    CHECK(Eventually([&] { return status().ok(); })) << status();
  }

  absl::Status status() {
    return OnLoop([&] { return store->status(); });
  }

  template <typename Function>
  std::invoke_result_t<Function> OnLoop(Function function) {
    std::optional<decltype(function())> result;
    loop.Call([&] { result = function(); });
    return *std::move(result);
  }

  // Has `start` begin something on the loop, and waits for what it passes to its callback.
  template <typename T, typename Start>
  T Await(Start start) {
    std::promise<T> result;
    std::future<T> done = result.get_future();
    // It is moved first, since this frame may be gone before set_value returns.
    loop.Post([&] {
      start([&](T value) { std::promise<T>(std::move(result)).set_value(std::move(value)); });
    });
    return done.get();
  }

  // Calls one of the store's methods.
  template <typename T, typename Method, typename... Args>
  absl::StatusOr<T> Try(Method method, const Args&... args) {
    return Await<absl::StatusOr<T>>([&](auto done) { (*store.*method)(args..., done); });
  }
  bool Make(const store::Commit& commit) {
    return Try<bool>(&store::Store::CommitWorld, commit).value();
  }
  store::WorldImage Load(const std::string& world = "w") {
    return Try<store::WorldImage>(&store::Store::LoadWorld, world).value();
  }

  PrometheusRegistry registry;
  EventLoop loop;
  std::unique_ptr<store::Store> store;
};

// With a Redis of its own.
struct StoreRig : StoreLoop {
  StoreRig() { Open(redis.url()); }

  RedisServer redis;
};

// One of a run of commits that each follow from the last.
inline store::Commit CommitAt(uint64_t sequence, const std::string& world = "w") {
  using Kind = store::Commit::Kind;
  return {.world = world,
          .kind = sequence == 1 ? Kind::kCreate : Kind::kUpdate,
          .expected = sequence == 1 ? store::Version{} : store::Version{sequence - 1, 7},
          .next = {sequence, 7},
          .header = "header",
          .feed = {absl::StrCat("record ", sequence)},
          .journal = {absl::StrCat("record ", sequence)},
          .retention = std::chrono::hours(1)};
}

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_HARNESS_STORE_RIG_H_
