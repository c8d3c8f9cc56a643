#include "services/gateway/watch/world_feed.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "engine/host/feed_record.h"
#include "engine/host/records.h"
#include "google/protobuf/arena.h"
#include "services/gateway/watch/snapshots.h"

namespace arbiter::gateway {
namespace {

constexpr size_t kArenaBytesPerByte = 6;
constexpr size_t kLargestBlock = size_t{64} << 10U;

bool IsPassing(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsResourceExhausted(status);
}

}  // namespace

void WorldFeed::Add(std::weak_ptr<Watch> watch, std::optional<store::Version> cursor) {
  watchers_.push_back({std::move(watch), cursor});
  Resync();
}

void WorldFeed::OnRecord(std::string_view bytes) {
  if (const std::optional<Micros> resolved_at = Offer(bytes))
    env_.metrics.delivery_time.Observe(env_.store.Now() - *resolved_at);
  Resync();
}

void WorldFeed::DoubtAll() {
  for (Watcher& watcher : watchers_) watcher.needs_resync = true;
  Resync();
}

// A world that keeps committing cannot miss a last message, and its commands keep it awake.
bool WorldFeed::Check() {
  if (std::exchange(heard_, false)) {
    Resync();
  } else {
    DoubtAll();
  }
  if (watchers_.empty()) return false;
  if (!std::exchange(commanded_, false) && !std::exchange(keeping_awake_, true)) {
    internal::Operation operation;
    operation.mutable_keep_awake();
    router_.Submit(world_, operation,
                   [self = shared_from_this()](const absl::StatusOr<internal::OperationResult>&) {
                     self->keeping_awake_ = false;
                   });
  }
  return true;
}

// An unreadable record is skipped, and shows up as a gap.
std::optional<Micros> WorldFeed::Offer(std::string_view bytes) {
  internal::FeedRecord record;
  if (!engine::ParseRecord(bytes, record).ok()) return std::nullopt;
  absl::StatusOr<std::string> events = engine::UnpackEvents(record);
  if (!events.ok()) return std::nullopt;
  const store::Version previous = engine::FromRecord(record.previous());
  const store::Version version = engine::FromRecord(record.version());
  for (const Watcher& watcher : watchers_) {
    const std::shared_ptr<Watch> watch = watcher.watch.lock();
    if (watch == nullptr || !watch->on_commit || watcher.cursor != previous ||
        record.needs_snapshot())
      continue;
    const auto arena = std::make_shared<google::protobuf::Arena>(google::protobuf::ArenaOptions{
        .start_block_size =
            std::min(kArenaBytesPerByte * (events->size() + bytes.size()), kLargestBlock),
        .max_block_size = kLargestBlock});
    auto* whole = google::protobuf::Arena::Create<internal::FeedRecord>(arena.get(), record);
    if (!whole->MergeFromString(*events)) return std::nullopt;
    watch->on_commit({arena, whole});
  }
  std::vector<Update> updates;
  heard_ =
      absl::c_all_of(watchers_, [&](const Watcher& watcher) { return watcher.cursor == previous; });
  commanded_ |= heard_ && record.commanded();

  for (Watcher& watcher : watchers_) {
    if (watcher.cursor != previous) {
      // A record that the watcher has already had does not put it in doubt. If that hides a
      // rollback, the periodic check finds it.
      watcher.needs_resync |= watcher.cursor && watcher.cursor->sequence < version.sequence;
      continue;
    }
    if (record.needs_snapshot()) {
      watcher = {std::move(watcher.watch), std::nullopt, v1::Snapshot::CAUSE_UPGRADED};
      continue;
    }
    watcher.cursor = version;
    if (const auto watch = watcher.watch.lock(); watch != nullptr && !watch->on_commit) {
      if (updates.empty())
        updates = UpdatesOfEncoded(HeadOf(world_, record.time_us()), std::exchange(*events, {}),
                                   version.ToString());
      for (const Update& update : updates) Deliver(watcher.watch, update);
    }
    if (record.deletes()) ReleaseWorld(watcher.watch);
  }
  return Micros(record.committed_at_us());
}

// After a failure, the feed waits for the next check instead of retrying at once.
void WorldFeed::Resync() {
  std::erase_if(watchers_, [](const Watcher& watcher) { return watcher.watch.expired(); });
  const auto first = std::ranges::find(watchers_, true, &Watcher::needs_resync);
  if (resyncing_ || first == watchers_.end()) return;
  resyncing_ = true;
  const std::optional<store::Version> cursor = first->cursor;
  // The watchers being served move to the back, so that no watcher can starve the others.
  const auto served = std::ranges::stable_partition(
      watchers_, [&](const Watcher& watcher) { return watcher.cursor != cursor; });
  for (Watcher& watcher : watchers_) watcher.served = false;
  for (Watcher& watcher : served) {
    watcher.served = true;
    watcher.needs_resync = false;
  }

  if (cursor) {
    env_.store.ReadFeed(
        world_, cursor->sequence,
        [self = shared_from_this(), cursor](const absl::StatusOr<store::FeedPage>& page) {
          if (page.ok()) self->OnPage(*cursor, *page);
          self->resyncing_ = false;
          self->Resync();
        });
    return;
  }
  internal::Operation operation;
  operation.mutable_take_snapshot();
  router_.Submit(world_, operation,
                 [self = shared_from_this()](absl::StatusOr<internal::OperationResult> result) {
                   self->OnSnapshot(std::move(result));
                   self->resyncing_ = false;
                   self->Resync();
                 });
}

void WorldFeed::OnPage(const store::Version& from, const store::FeedPage& page) {
  for (const std::string& record : page.records) Offer(record);

  internal::FeedRecord next;
  const bool has_next = !page.records.empty() &&
                        engine::ParseRecord(page.records.front(), next).ok() &&
                        next.version().sequence() == from.sequence + 1;
  const bool rolled_back = has_next || page.head.sequence <= from.sequence;
  for (Watcher& watcher : watchers_) {
    if (!watcher.served) continue;
    if (watcher.cursor == from && !page.exists) {
      if (from != page.head) Deliver(watcher.watch, DeletionOf(world_, from.ToString()));
      ReleaseWorld(watcher.watch);
    } else if (watcher.cursor == from && from != page.head) {
      watcher.cursor.reset();
      watcher.cause =
          rolled_back ? v1::Snapshot::CAUSE_ROLLED_BACK : v1::Snapshot::CAUSE_CURSOR_TOO_OLD;
    }
    watcher.needs_resync |= !watcher.cursor || watcher.cursor->sequence < page.head.sequence;
  }
}

void WorldFeed::OnSnapshot(absl::StatusOr<internal::OperationResult> result) {
  const auto snapshot = std::make_shared<const VersionedSnapshot>(
      result.ok() ? std::move(*result->mutable_snapshot()) : VersionedSnapshot());
  absl::flat_hash_map<v1::Snapshot::Cause, Update> only_pages;
  for (Watcher& watcher : watchers_) {
    if (!watcher.served) continue;
    const bool starting = watcher.cause == v1::Snapshot::CAUSE_START;
    if (!result.ok()) {
      if (!starting && IsPassing(result.status())) continue;
      if (!starting && absl::IsNotFound(result.status())) {
        Deliver(watcher.watch, DeletionOf(world_, store::Version{.sequence = 1}.ToString()));
        ReleaseWorld(watcher.watch);
      }
      EndWatch(watcher.watch, result.status());
      continue;
    }
    watcher.cursor = engine::FromRecord(snapshot->version());
    watcher.needs_resync = true;  // The watcher has missed commits since the snapshot.
    env_.metrics.resyncs.Increment(watcher.cause);
    if (const std::shared_ptr<Watch> watch = watcher.watch.lock();
        watch != nullptr && watch->on_snapshot) {
      watch->on_snapshot(snapshot, watcher.cause);
      continue;
    }
    if (snapshot->entity_pages_size() > 1) {
      Deliver(watcher.watch, PagesOf(snapshot, world_, watcher.cause), env_, slicer_);
      continue;
    }
    Update& page = only_pages[watcher.cause];
    if (page.head == nullptr) page = PagesOf(snapshot, world_, watcher.cause)();
    Deliver(watcher.watch, page);
  }
}

}  // namespace arbiter::gateway
