#include "services/gateway/watch/filtered_feed.h"

#include <algorithm>
#include <utility>

#include "engine/host/records.h"

namespace arbiter::gateway {
namespace {

constexpr size_t kMaxKeptBytes = size_t{16} << 20U;

}  // namespace

FilteredFeed::FilteredFeed(Environment& env, std::string world)
    : env_(env),
      world_(std::move(world)),
      source_(std::make_shared<Watch>(
          Watch{.deliver = [](const Update&) {},
                .end = [this](const absl::Status& status) { OnEnd(status); },
                .worlds_left = 1,
                .on_snapshot = std::bind_front(&FilteredFeed::OnSnapshot, this),
                .on_commit = std::bind_front(&FilteredFeed::OnCommit, this)})),
      watched_at_(env.clock.Now()) {}

// The mirror may lag, and a watcher must not start from before a reply that its caller has had.
void FilteredFeed::Add(std::weak_ptr<Watch> watch, Viewer viewer, std::string cursor) {
  const auto watcher =
      std::make_shared<Watcher>(std::move(watch), std::move(viewer), std::move(cursor));
  watchers_.push_back(watcher);
  env_.store.ReadVersion(
      world_, [self = shared_from_this(), watcher](const absl::StatusOr<store::Version>& version) {
        if (!version.ok()) {
          EndWatch(watcher->watch, version.status());
          return;
        }
        watcher->starts_from = version->sequence;
        self->StartThoseWaiting();
      });
}

bool FilteredFeed::Check() {
  std::erase_if(watchers_, [](const auto& watcher) { return watcher->watch.expired(); });
  if (!watchers_.empty()) watched_at_ = env_.clock.Now();
  for (const auto& watcher : watchers_) {
    if (watcher->started) Send(*watcher, *present_, {});
  }
  Trim();
  return !ended_ && env_.clock.Now() - watched_at_ < env_.options.resume_window;
}

void FilteredFeed::OnSnapshot(const internal::OperationResult::VersionedSnapshot& snapshot,
                              v1::Snapshot::Cause cause) {
  past_ = present_.emplace(snapshot, env_.store.Now());
  since_.clear();
  kept_bytes_ = 0;
  for (const auto& watcher : watchers_) {
    if (watcher->started) SendSnapshot(*watcher, cause);
    // The version that the watcher waits for may have been lost in the rollback.
    if (cause == v1::Snapshot::CAUSE_ROLLED_BACK) watcher->starts_from = 0;
  }
  StartThoseWaiting();
}

void FilteredFeed::OnCommit(std::shared_ptr<const internal::FeedRecord> record) {
  std::vector<Watcher*> started;
  for (const auto& watcher : watchers_) {
    if (watcher->started && !watcher->watch.expired()) started.push_back(watcher.get());
  }
  Play(*present_, *record, started);
  if (record->deletes()) {
    for (Watcher* watcher : started) ReleaseWorld(watcher->watch);
    return;
  }
  const size_t bytes = record->ByteSizeLong();
  kept_bytes_ += bytes;
  since_.push_back({std::move(record), bytes});
  Trim();
  StartThoseWaiting();
}

void FilteredFeed::OnEnd(const absl::Status& status) {
  ended_ = true;
  for (const auto& watcher : std::exchange(watchers_, {})) {
    // A watcher that has seen the world is told of its deletion, even if it was disconnected then.
    if (status.ok() ? watcher->started : absl::IsNotFound(status) && !watcher->cursor.empty()) {
      v1::WatchResponse message;
      message.set_world(world_);
      message.set_cursor(watcher->viewer.CursorAt({.sequence = 1}));
      message.add_events()->mutable_world_deleted();
      Deliver(watcher->watch, UpdatesOf(std::move(message)));
      ReleaseWorld(watcher->watch);
    }
    EndWatch(watcher->watch,
             status.ok() ? absl::UnavailableError("the world has just been deleted") : status);
  }
}

void FilteredFeed::StartThoseWaiting() {
  if (!present_) return;
  for (const auto& watcher : watchers_) {
    if (watcher->started ||
        watcher->starts_from.value_or(~uint64_t{0}) > present_->version().sequence)
      continue;
    watcher->started = true;
    if (watcher->cursor.empty()) {
      SendSnapshot(*watcher, v1::Snapshot::CAUSE_START);
    } else if (!Resume(*watcher)) {
      env_.metrics.resyncs.Increment(v1::Snapshot::CAUSE_CURSOR_TOO_OLD);
      SendSnapshot(*watcher, v1::Snapshot::CAUSE_CURSOR_TOO_OLD);
    }
  }
}

bool FilteredFeed::Resume(Watcher& watcher) {
  const auto is_at = [&](const store::Version& version) {
    return watcher.viewer.CursorAt(version) == watcher.cursor;
  };
  if (is_at(present_->version())) {
    watcher.viewer.StartAt(*present_);
  } else {
    const auto next = std::ranges::find_if(since_, [&](const Kept& kept) {
      return is_at(engine::FromRecord(kept.record->previous()));
    });
    if (next == since_.end()) return false;
    Mirror mirror = *past_;
    for (auto kept = since_.begin(); kept != next; ++kept) Play(mirror, *kept->record, {});
    watcher.viewer.StartAt(mirror);
    for (auto kept = next; kept != since_.end(); ++kept) Play(mirror, *kept->record, {&watcher});
  }
  Send(watcher, *present_, {});
  return true;
}

void FilteredFeed::SendSnapshot(Watcher& watcher, v1::Snapshot::Cause cause) {
  watcher.viewer.StartAt(*present_);
  v1::WatchResponse message;
  *message.mutable_snapshot() = watcher.viewer.Snapshot(*present_, env_.store.Now());
  message.mutable_snapshot()->set_cause(cause);
  Send(watcher, *present_, std::move(message));
}

// A commit with nothing for a watcher is not sent.
void FilteredFeed::Play(Mirror& mirror, const internal::FeedRecord& record,
                        const std::vector<Watcher*>& watchers) const {
  for (Watcher* watcher : watchers) watcher->viewer.Begin(mirror, record);
  mirror.Apply(record, [&](const v1::Event& event, const v1::Ties* before) {
    if (watchers.empty()) return;
    SharedEvent shared(mirror, event);
    for (Watcher* watcher : watchers) watcher->viewer.OnEvent(mirror, shared, before);
  });
  std::vector<SharedEvent> endings;
  for (const v1::Event& event : record.events()) {
    if (event.has_completion() || event.has_world_deleted()) endings.emplace_back(mirror, event);
  }
  for (Watcher* watcher : watchers) {
    std::vector<SharedChunk> events = watcher->viewer.End(mirror, record, endings);
    if (!events.empty()) Send(*watcher, mirror, {}, std::move(events));
  }
}

void FilteredFeed::Send(Watcher& watcher, const Mirror& mirror, v1::WatchResponse message,
                        std::vector<SharedChunk> events) const {
  message.set_world(world_);
  message.set_cursor(watcher.viewer.CursorAt(mirror.version()));
  message.set_time_us(mirror.Describe(env_.store.Now()).time_us());
  Deliver(watcher.watch, UpdatesOf(std::move(message), std::move(events)));
}

void FilteredFeed::Trim() {
  const Micros oldest = env_.store.Now() - env_.options.resume_window;
  for (; !since_.empty() &&
         (kept_bytes_ > kMaxKeptBytes || Micros(since_.front().record->committed_at_us()) < oldest);
       since_.pop_front()) {
    Play(*past_, *since_.front().record, {});
    kept_bytes_ -= since_.front().bytes;
  }
}

}  // namespace arbiter::gateway
