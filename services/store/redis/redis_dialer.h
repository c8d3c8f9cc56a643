// Opens connections to the servers of one Redis, with its login and its TLS.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_DIALER_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_DIALER_H_

#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "services/store/redis/redis_connection.h"
#include "services/store/redis/redis_info.h"
#include "services/store/redis/redis_options.h"

namespace arbiter::store {

class RedisDialer {
 public:
  // Fails if the TLS files cannot be used.
  static absl::StatusOr<RedisDialer> Make(EventLoop& loop, RedisOptions options);

  EventLoop& loop() const { return *loop_; }
  const RedisOptions& options() const { return options_; }

  std::shared_ptr<RedisConnection> Open(const HostPort& server,
                                        RedisConnection::Listener listener) const;
  std::shared_ptr<RedisConnection> OpenSentinel(const HostPort& server) const;

  // Whether the server is a primary, of the form that the URL names. FAILED_PRECONDITION means that
  // the URL is at fault.
  absl::Status CheckPrimary(const HostPort& server, const RedisInfo& info) const;

 private:
  RedisDialer(EventLoop& loop, RedisOptions options) : loop_(&loop), options_(std::move(options)) {}

  RedisConnection::Target TargetOf(const HostPort& server) const;

  EventLoop* loop_;
  RedisOptions options_;
  std::shared_ptr<boost::asio::ssl::context> tls_;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_DIALER_H_
