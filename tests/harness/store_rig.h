// A RedisStore on a real Redis and a real event loop, for tests on another thread.

#ifndef ARBITER_TESTS_HARNESS_STORE_RIG_H_
#define ARBITER_TESTS_HARNESS_STORE_RIG_H_

#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "absl/log/check.h"
#include "absl/synchronization/notification.h"
#include "services/store/redis_store.h"
#include "tests/harness/redis_server.h"

namespace arbiter::test {

struct StoreRig {
  StoreRig() {
    store = store::OpenRedisStore(
        loop, {.address = {.server = {"127.0.0.1", redis.port()}}, .partitions = 8}, registry,
        [](const absl::Status& why) { CHECK_OK(why); });
    CHECK(Eventually([&] { return OnLoop([&] { return store->status().ok(); }); }));
  }
  ~StoreRig() { loop.Stop(); }

  template <typename Function>
  std::invoke_result_t<Function> OnLoop(Function function) {
    std::optional<decltype(function())> result;
    loop.Call([&] { result = function(); });
    return *std::move(result);
  }

  // Has `start` begin something on the loop, and waits for what it passes to its callback.
  template <typename T, typename Start>
  T Await(Start start) {
    std::optional<T> result;
    absl::Notification done;
    loop.Post([&] {
      start([&](T value) {
        result = std::move(value);
        done.Notify();
      });
    });
    done.WaitForNotification();
    return *std::move(result);
  }

  RedisServer redis;
  prometheus::Registry registry;
  EventLoop loop;
  std::unique_ptr<store::Store> store;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_HARNESS_STORE_RIG_H_
