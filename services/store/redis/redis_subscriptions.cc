#include "services/store/redis/redis_subscriptions.h"

#include <chrono>
#include <memory>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "services/store/redis/log.h"

namespace arbiter::store {
namespace {

constexpr Micros kReviewDelay = std::chrono::milliseconds(100);

}  // namespace

RedisSubscriptions::RedisSubscriptions(const RedisDialer& dialer, RedisTopology& topology)
    : dialer_(dialer), topology_(topology) {
  // Without a reply to wait for, a dead connection would look like a quiet one.
  dialer.loop().Every(dialer.options().timeout, [this] {
    for (const auto& [server, connection] : connections_)
      connection->Send(Encode({"PING"}), IgnoreReply);
  });
}

void RedisSubscriptions::Add(const std::string& channel, Subscriber subscriber) {
  Place(channel,
        *(subscriptions_[channel] = std::make_shared<Subscription>(std::move(subscriber))));
}

void RedisSubscriptions::Remove(const std::string& channel) {
  if (const auto removed = subscriptions_.extract(channel)) Withdraw(channel, *removed.mapped());
}

void RedisSubscriptions::Review() {
  if (std::exchange(reviewing_, true)) return;
  dialer_.loop().After(kReviewDelay, [this] {
    reviewing_ = false;
    for (const auto& [channel, subscription] : subscriptions_) Place(channel, *subscription);
    std::erase_if(connections_, [this](const auto& entry) {
      const bool gone = !absl::c_linear_search(topology_.primaries(), entry.first);
      if (gone) entry.second->Close();
      return gone;
    });
  });
}

void RedisSubscriptions::Place(const std::string& channel, Subscription& subscription) {
  const HostPort* primary = topology_.PrimaryOf(SlotOf(channel));
  const bool is_there = primary != nullptr && subscription.server == *primary;
  if (is_there && subscription.confirmed) return;
  if (!is_there) Withdraw(channel, subscription);
  subscription.confirmed = false;
  subscription.server.reset();
  if (primary == nullptr) return;
  subscription.server = *primary;
  ConnectionTo(*primary).Send(Encode({"SSUBSCRIBE", channel}), nullptr);
}

void RedisSubscriptions::Withdraw(const std::string& channel, const Subscription& subscription) {
  const auto connection =
      subscription.server ? connections_.find(*subscription.server) : connections_.end();
  if (connection != connections_.end())
    connection->second->Send(Encode({"SUNSUBSCRIBE", channel}), nullptr);
}

RedisConnection& RedisSubscriptions::ConnectionTo(const HostPort& server) {
  std::shared_ptr<RedisConnection>& connection = connections_[server];
  if (connection == nullptr) {
    connection = dialer_.Open(
        server, {.on_up = [this] { Review(); },
                 .on_down = [this, server](const absl::Status&) { OnDown(server); },
                 .on_push = [this, server](const Reply& push) { OnPush(server, push); }});
  }
  return *connection;
}

// A server also unsubscribes of its own accord, when a slot leaves it.
void RedisSubscriptions::OnPush(const HostPort& server, const Reply& push) {
  if (push.kind == Reply::Kind::kError) {
    if (!push.text.starts_with("MOVED "))
      kLog.WriteRateLimited(Level::kWarning, "Redis refused a call",
                            {{"purpose", "subscribe"}, {"error", push.text}});
    topology_.Doubt();
    Review();
    return;
  }
  const auto entry =
      push.items.size() == 3 ? subscriptions_.find(push.items[1].text) : subscriptions_.end();
  if (entry == subscriptions_.end() || entry->second->server != server) return;
  const std::shared_ptr<Subscription> subscription = entry->second;
  const std::string& kind = push.items[0].text;
  if (kind == "smessage") {
    subscription->subscriber.on_record(push.items[2].text);
  } else if (kind == "sunsubscribe") {
    subscription->confirmed = false;
    Review();
  } else if (!std::exchange(subscription->confirmed, true)) {
    subscription->subscriber.on_subscribed();
  }
}

void RedisSubscriptions::OnDown(const HostPort& server) {
  for (const auto& [channel, subscription] : subscriptions_) {
    if (subscription->server == server) subscription->confirmed = false;
  }
}

}  // namespace arbiter::store
