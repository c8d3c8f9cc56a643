// One pipelined connection to one Redis server, which reconnects by itself until it is closed.
//
// Everything happens on the event loop. Commands sent in one turn of the loop go out in one write.
// They wait for the first attempt to connect. While the connection is down, they fail at once.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_CONNECTION_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_CONNECTION_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "services/runtime/posix/event_loop.h"
#include "services/store/redis/redis_address.h"
#include "services/store/redis/redis_reply.h"

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming)
}  // namespace boost::asio::ssl

namespace arbiter::store {

class RedisConnection {
 public:
  using Done = Callback<absl::StatusOr<Reply>>;

  struct Target {
    HostPort server;
    RedisLogin login;
    uint32_t database = 0;
    std::shared_ptr<boost::asio::ssl::context> tls;  // Null for none.
    std::string tls_name;
    // The connection is dropped when Redis has been silent for this long with a reply due.
    Micros timeout{};
  };

  // Any of these may be null.
  struct Listener {
    // Called with the server's INFO on each connection, before any command is sent.
    std::function<absl::Status(std::string_view info)> approve;
    std::function<void()> on_up;
    // Also called after each failed attempt to connect.
    std::function<void(const absl::Status&)> on_down;
    // If set, the connection is for pub/sub, and all of its pushes and errors come here.
    std::function<void(const Reply&)> on_push;
  };

  static std::shared_ptr<RedisConnection> Open(EventLoop& loop, Target target, Listener listener);

  virtual ~RedisConnection() = default;

  virtual const absl::Status& status() const = 0;

  // Sends one encoded command. `done` is null for a command that Redis answers with a push.
  virtual void Send(std::string_view command, Done done) = 0;

  // Fails what is in flight, and connects again shortly.
  virtual void Drop(const absl::Status& why) = 0;
  // Fails what is in flight, and tells the listener nothing more.
  virtual void Close() = 0;
};

inline void IgnoreReply(const absl::StatusOr<Reply>&) {}

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_CONNECTION_H_
