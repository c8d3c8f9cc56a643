// One pipelined connection to Redis, which reconnects by itself. It uses hiredis' reader and
// formatter over Asio, because hiredis' own asynchronous API knows neither sharded pub/sub nor
// Cluster.
//
// Everything happens on the event loop. Commands sent in one turn of the loop go out in one write.
// While the connection is down, commands fail at once rather than wait.

#ifndef ARBITER_SERVICES_STORE_REDIS_CONNECTION_H_
#define ARBITER_SERVICES_STORE_REDIS_CONNECTION_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "services/runtime/event_loop.h"
#include "services/store/redis_address.h"

namespace arbiter::store {

// A map is flattened into `items`, as key, value, key, value.
struct Reply {
  enum class Kind : uint8_t { kNil, kInteger, kText, kList, kError };

  Kind kind = Kind::kNil;
  int64_t integer = 0;
  std::string text;
  std::vector<Reply> items;
};

class RedisConnection {
 public:
  struct Listener {
    std::function<void()> on_up;
    std::function<void(const absl::Status&)> on_down;
    std::function<void(std::string_view channel, std::string_view message)> on_message;
  };

  // The connection is dropped when Redis has been silent for `timeout` with a reply due. The loop
  // must stop before the connection is destroyed.
  static std::unique_ptr<RedisConnection> Open(EventLoop& loop, RedisAddress address,
                                               Micros timeout, Listener listener);

  virtual ~RedisConnection() = default;

  // An error from Redis is UNAVAILABLE with Redis' own message as its
  // payload.
  virtual void Send(absl::Span<const std::string_view> command,
                    Callback<absl::StatusOr<Reply>> done) = 0;
  void Send(absl::Span<const std::string_view> command) {
    Send(command, [](const absl::StatusOr<Reply>&) {});
  }

  // Fails what is in flight, and connects again shortly.
  virtual void Drop(const absl::Status& why) = 0;
};

// Whether `status` is the Redis error that starts with `code`, such as NOSCRIPT.
bool IsRedisError(const absl::Status& status, std::string_view code);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_CONNECTION_H_
