// Sharded pub/sub, over one connection to each primary that has a channel of interest. It
// subscribes again after every break, and wherever a channel's slot goes.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_SUBSCRIPTIONS_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_SUBSCRIPTIONS_H_

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "services/store/redis/redis_topology.h"
#include "services/store/store.h"

namespace arbiter::store {

class RedisSubscriptions {
 public:
  RedisSubscriptions(const RedisDialer& dialer, RedisTopology& topology);

  void Add(const std::string& channel, Subscriber subscriber);
  void Remove(const std::string& channel);
  // Schedules a check of every subscription against the topology.
  void Review();

 private:
  struct Subscription {
    Subscriber subscriber;
    std::optional<HostPort> server;  // The server that was last asked to subscribe.
    bool confirmed = false;
  };

  void Place(const std::string& channel, Subscription& subscription);
  void Withdraw(const std::string& channel, const Subscription& subscription);
  RedisConnection& ConnectionTo(const HostPort& server);
  void OnPush(const HostPort& server, const Reply& push);
  void OnDown(const HostPort& server);

  const RedisDialer& dialer_;
  RedisTopology& topology_;
  // Shared, so that a subscriber can remove itself while it is being called.
  absl::flat_hash_map<std::string, std::shared_ptr<Subscription>> subscriptions_;
  std::map<HostPort, std::shared_ptr<RedisConnection>> connections_;
  bool reviewing_ = false;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_SUBSCRIPTIONS_H_
