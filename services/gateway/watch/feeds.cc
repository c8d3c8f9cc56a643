#include "services/gateway/watch/feeds.h"

#include <string_view>
#include <utility>

#include "services/gateway/watch/filtered_feed.h"
#include "services/gateway/watch/world_feed.h"

namespace arbiter::gateway {

Feeds::Feeds(Environment& env, Router& router) : env_(env), router_(router) {
  env_.executor.Every(env_.options.watch_check, [this] { Check(); });
}

void Feeds::Add(const std::string& world, const std::shared_ptr<Watch>& watch,
                std::optional<store::Version> cursor) {
  std::shared_ptr<WorldFeed>& feed = feeds_[world];
  if (feed == nullptr) {
    feed = std::make_shared<WorldFeed>(env_, router_, slicer_, world);
    env_.store.Subscribe(world,
                         {.on_record = [feed](std::string_view record) { feed->OnRecord(record); },
                          .on_subscribed = [feed] { feed->DoubtAll(); }});
  }
  feed->Add(watch, cursor);
}

void Feeds::Add(const std::string& world, const std::shared_ptr<Watch>& watch, Filter filter,
                std::string cursor) {
  std::shared_ptr<FilteredFeed>& feed = filtered_[world];
  const bool is_new = feed == nullptr || feed->ended();
  if (is_new) feed = std::make_shared<FilteredFeed>(env_, slicer_, pace_, world);
  feed->Add(watch, std::move(filter), std::move(cursor));
  if (is_new) Add(world, feed->source(), std::nullopt);
  env_.metrics.mirrored_worlds.Set(static_cast<double>(filtered_.size()));
}

void Feeds::Check() {
  absl::erase_if(filtered_, [](const auto& entry) { return !entry.second->Check(); });
  env_.metrics.mirrored_worlds.Set(static_cast<double>(filtered_.size()));
  absl::erase_if(feeds_, [this](const auto& entry) {
    if (entry.second->Check()) return false;
    env_.store.Unsubscribe(entry.first);
    return true;
  });
}

}  // namespace arbiter::gateway
