// Sharded pub/sub over one connection, which is opened when first needed and subscribes again after
// every break.

#ifndef ARBITER_SERVICES_STORE_REDIS_SUBSCRIPTIONS_H_
#define ARBITER_SERVICES_STORE_REDIS_SUBSCRIPTIONS_H_

#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "services/store/redis_connection.h"
#include "services/store/redis_options.h"
#include "services/store/store.h"

namespace arbiter::store {

class RedisSubscriptions {
 public:
  RedisSubscriptions(EventLoop& loop, RedisOptions options)
      : loop_(loop), options_(std::move(options)) {}

  void Add(const std::string& channel, Subscriber subscriber);
  void Remove(const std::string& channel);

 private:
  void Open();
  void Subscribe(const std::string& channel);
  // Shared, so that a subscriber can remove itself while it is being called.
  std::shared_ptr<Subscriber> Find(std::string_view channel) const;

  EventLoop& loop_;
  RedisOptions options_;
  absl::flat_hash_map<std::string, std::shared_ptr<Subscriber>> subscribers_;
  std::unique_ptr<RedisConnection> connection_;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_SUBSCRIPTIONS_H_
