#include "services/store/redis_subscriptions.h"

#include <utility>

namespace arbiter::store {

void RedisSubscriptions::Add(const std::string& channel, Subscriber subscriber) {
  if (connection_ == nullptr) Open();
  subscribers_[channel] = std::make_shared<Subscriber>(std::move(subscriber));
  Subscribe(channel);
}

void RedisSubscriptions::Remove(const std::string& channel) {
  if (subscribers_.erase(channel) > 0) connection_->Send({"SUNSUBSCRIBE", channel});
}

void RedisSubscriptions::Open() {
  connection_ =
      RedisConnection::Open(loop_, options_.address, options_.timeout,
                            {
                                .on_up =
                                    [this] {
                                      for (const auto& [channel, subscriber] : subscribers_)
                                        Subscribe(channel);
                                    },
                                .on_down = [](const absl::Status&) {},
                                .on_message =
                                    [this](std::string_view channel, std::string_view message) {
                                      if (const auto subscriber = Find(channel))
                                        subscriber->on_record(message);
                                    },
                            });
  // Without a reply to wait for, a dead connection would look like a quiet one.
  loop_.Every(options_.timeout, [this] { connection_->Send({"PING"}); });
}

void RedisSubscriptions::Subscribe(const std::string& channel) {
  connection_->Send({"SSUBSCRIBE", channel}, [this, channel](const absl::StatusOr<Reply>& reply) {
    const auto subscriber = Find(channel);
    if (reply.ok() && subscriber != nullptr) subscriber->on_subscribed();
  });
}

std::shared_ptr<Subscriber> RedisSubscriptions::Find(std::string_view channel) const {
  const auto entry = subscribers_.find(channel);
  return entry == subscribers_.end() ? nullptr : entry->second;
}

}  // namespace arbiter::store
