#include "services/gateway/watch/watch.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <utility>
#include <variant>

#include "engine/host/compression.h"

namespace arbiter::gateway {

class WatchQueue {
 public:
  WatchQueue(Environment& env, TimeSlicer& slicer, std::weak_ptr<Watch> watch)
      : env_(env),
        slicer_(slicer),
        watch_(std::move(watch)),
        started_at_(env.clock.Now()),
        read_at_(started_at_) {}

  void Add(SnapshotPages pages) { items_.emplace_back(std::move(pages)); }
  void Add(const Update& update, Watch& watch) {
    items_.emplace_back(update);
    bytes_ += update.size();
    if (bytes_ > watch.most_queued_bytes) End(watch, FellBehind(env_, watch.subject));
  }
  void EndWhenEmpty() { ends_ = true; }

  void SendLater() {
    slicer_.Post([weak = watch_] {
      if (const std::shared_ptr<Watch> watch = weak.lock();
          watch != nullptr && watch->queue != nullptr)
        std::shared_ptr(watch->queue)->SendSome(*watch);
    });
  }

 private:
  static constexpr Micros kPollInterval = std::chrono::milliseconds(5);
  static constexpr Micros kTimeToRead = std::chrono::seconds(30);
  // A snapshot keeps its version of each entity in memory, so it cannot be read at any pace.
  static constexpr Micros kTimeToCatchUp = std::chrono::minutes(2);

  void SendSome(Watch& watch) {
    if (watch.backlog() > std::min(2 * engine::kPageBytes, watch.most_queued_bytes / 4)) {
      WaitForReader(watch);
      return;
    }
    read_at_ = env_.clock.Now();
    for (size_t sent = 0; !items_.empty() && sent < engine::kPageBytes;) {
      const Update update = Take();
      sent += update.size();
      watch.deliver(update);
    }
    if (!items_.empty()) {
      SendLater();
    } else if (watch.queue = nullptr; ends_) {
      watch.end(absl::OkStatus());
    }
  }

  Update Take() {
    auto* pages = std::get_if<SnapshotPages>(&items_.front());
    Update update = pages != nullptr ? (*pages)() : std::get<Update>(std::move(items_.front()));
    if (pages == nullptr) bytes_ -= update.size();
    if (pages == nullptr || !update.cursor.empty()) items_.pop_front();
    return update;
  }

  // The longer that the reader has stalled, the less often it is looked at.
  void WaitForReader(Watch& watch) {
    const Micros stalled = env_.clock.Now() - read_at_;
    if (stalled > kTimeToRead || env_.clock.Now() - started_at_ > kTimeToCatchUp) {
      End(watch, FellBehind(env_, watch.subject));
      return;
    }
    env_.executor.After(std::max(kPollInterval, stalled / 8), [weak = watch_] {
      if (const std::shared_ptr<Watch> alive = weak.lock();
          alive != nullptr && alive->queue != nullptr)
        alive->queue->SendLater();
    });
  }

  void End(Watch& watch, const absl::Status& status) {
    items_.clear();
    bytes_ = 0;
    watch.end(status);
  }

  Environment& env_;
  TimeSlicer& slicer_;
  const std::weak_ptr<Watch> watch_;
  std::deque<std::variant<Update, SnapshotPages>> items_;
  size_t bytes_ = 0;  // Of the updates.
  const Micros started_at_;
  Micros read_at_;
  bool ends_ = false;
};

void Deliver(const std::weak_ptr<Watch>& weak, const Update& update) {
  const std::shared_ptr<Watch> watch = weak.lock();
  if (watch == nullptr) return;
  watch->queue == nullptr ? watch->deliver(update) : watch->queue->Add(update, *watch);
}

void Deliver(const std::weak_ptr<Watch>& weak, SnapshotPages pages, Environment& env,
             TimeSlicer& slicer) {
  const std::shared_ptr<Watch> watch = weak.lock();
  if (watch == nullptr) return;
  if (watch->queue == nullptr) {
    watch->queue = std::make_shared<WatchQueue>(env, slicer, weak);
    watch->queue->SendLater();
  }
  watch->queue->Add(std::move(pages));
}

void EndWatch(std::weak_ptr<Watch>& weak, const absl::Status& status) {
  if (const std::shared_ptr<Watch> watch = std::exchange(weak, {}).lock()) watch->end(status);
}

void ReleaseWorld(std::weak_ptr<Watch>& weak) {
  const std::shared_ptr<Watch> watch = std::exchange(weak, {}).lock();
  if (watch == nullptr || --watch->worlds_left > 0) return;
  watch->queue == nullptr ? watch->end(absl::OkStatus()) : watch->queue->EndWhenEmpty();
}

absl::Status FellBehind(const Environment& env, std::string_view subject) {
  kLog.WriteRateLimited(Level::kWarning, "slow watcher cut off", {{"subject", subject}});
  env.metrics.slow_watchers.Increment();
  return absl::ResourceExhaustedError(
      "this watcher fell too far behind; watch again from its last cursor");
}

}  // namespace arbiter::gateway
