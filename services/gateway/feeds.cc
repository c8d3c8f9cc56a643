#include "services/gateway/feeds.h"

#include "services/gateway/world_feed.h"

namespace arbiter::gateway {

Feeds::Feeds(Environment& env, Router& router) : env_(env), router_(router) {
  env_.executor.Every(env_.options.watch_check, [this] { Check(); });
}

void Feeds::Add(const std::string& world, const std::shared_ptr<Watch>& watch,
                std::optional<store::Version> cursor) {
  std::shared_ptr<WorldFeed>& feed = feeds_[world];
  if (feed == nullptr) {
    feed = std::make_shared<WorldFeed>(env_, router_, world);
    env_.store.Subscribe(world,
                         {.on_record = [feed](std::string_view record) { feed->OnRecord(record); },
                          .on_subscribed = [feed] { feed->DoubtAll(); }});
  }
  feed->Add(watch, cursor);
}

void Feeds::Check() {
  absl::erase_if(feeds_, [this](const auto& entry) {
    if (entry.second->Check()) return false;
    env_.store.Unsubscribe(entry.first);
    return true;
  });
}

}  // namespace arbiter::gateway
