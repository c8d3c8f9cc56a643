#include "services/gateway/watch/filtered_feed.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace arbiter::gateway {

FilteredFeed::FilteredFeed(Environment& env, TimeSlicer& slicer, SendPace& pace, std::string world)
    : env_(env),
      slicer_(slicer),
      pace_(pace),
      world_(std::move(world)),
      source_(std::make_shared<Watch>(
          Watch{.deliver = [](const Update&) {},
                .end = [this](const absl::Status& status) { OnEnd(status); },
                .worlds_left = 1,
                .on_snapshot = std::bind_front(&FilteredFeed::OnSnapshot, this),
                .on_commit = std::bind_front(&FilteredFeed::OnCommit, this)})),
      watched_at_(env.clock.Now()) {}

// The mirror may lag, and a watcher must not start from before a reply that its caller has had.
void FilteredFeed::Add(std::weak_ptr<Watch> watch, Filter filter, std::string cursor) {
  const auto waiting =
      std::make_shared<Waiting>(Joiner{std::move(watch), std::move(filter), std::move(cursor)});
  waiting_.push_back(waiting);
  ReadStart(waiting);
}

void FilteredFeed::ReadStart(const std::shared_ptr<Waiting>& waiting) {
  env_.store.ReadVersion(
      world_, [self = shared_from_this(), waiting](const absl::StatusOr<store::Version>& version) {
        if (!version.ok()) {
          EndWatch(waiting->joiner.watch, version.status());
          return;
        }
        waiting->starts_from =
            std::min(version->sequence, waiting->starts_from.value_or(version->sequence));
        self->StartSoon(waiting);
      });
}

bool FilteredFeed::Check() {
  std::erase_if(waiting_, [](const auto& waiting) { return waiting->joiner.watch.expired(); });
  if (!waiting_.empty() || (audience_ != nullptr && audience_->has_watchers()))
    watched_at_ = env_.clock.Now();
  ended_ |= env_.clock.Now() - watched_at_ >= env_.options.resume_window;
  if (ended_) DismissAudience(std::nullopt);
  // Redis may have lost the version that a watcher waits for, before the mirror had seen it.
  for (const auto& waiting : std::vector(waiting_.begin(), waiting_.end())) {
    if (audience_ != nullptr && waiting->starts_from && !CanStart(*waiting)) ReadStart(waiting);
  }
  return !ended_;
}

void FilteredFeed::OnSnapshot(std::shared_ptr<const VersionedSnapshot> snapshot,
                              v1::Snapshot::Cause cause) {
  DismissAudience(cause);
  early_.clear();
  // The version that a watcher waits for may have been lost in the rollback.
  if (cause == v1::Snapshot::CAUSE_ROLLED_BACK) {
    for (const auto& waiting : waiting_) waiting->starts_from = 0;
  }
  ++snapshots_;
  if (snapshot->entity_pages_size() <= 1) {
    OnMirror(Mirror::Of(*snapshot, env_.store.Now()));
    return;
  }
  Offload(
      env_.worker, env_.executor,
      [snapshot = std::move(snapshot), now = env_.store.Now()] {
        return Mirror::Of(*snapshot, now);
      },
      [self = shared_from_this(),
       number = snapshots_](absl::StatusOr<std::unique_ptr<Mirror>> mirror) {
        if (number == self->snapshots_ && !self->ended_) self->OnMirror(std::move(mirror));
      });
}

void FilteredFeed::OnMirror(absl::StatusOr<std::unique_ptr<Mirror>> mirror) {
  if (!mirror.ok()) {
    OnEnd(mirror.status());
    return;
  }
  audience_ = std::make_shared<Audience>(env_, slicer_, pace_, world_, *std::move(mirror));
  for (const auto& record : std::exchange(early_, {})) audience_->OnCommit(*record);
  for (const auto& waiting : waiting_) StartSoon(waiting);
}

void FilteredFeed::OnCommit(std::shared_ptr<const internal::FeedRecord> record) {
  if (audience_ == nullptr) {
    if (!ended_) early_.push_back(std::move(record));
    return;
  }
  if (audience_->NeedsSnapshotsFor(*record)) Requeue(v1::Snapshot::CAUSE_UPGRADED);
  audience_->OnCommit(*record);
  if (record->deletes()) {
    for (Joiner& joiner : audience_->Dismiss()) ReleaseWorld(joiner.watch);
    DismissAudience(std::nullopt);
    return;
  }
  std::erase_if(waiting_, [](const auto& waiting) { return waiting->joiner.watch.expired(); });
  for (const auto& waiting : waiting_) StartSoon(waiting);
}

void FilteredFeed::OnEnd(const absl::Status& status) {
  ended_ = true;
  DismissAudience(v1::Snapshot::CAUSE_CURSOR_TOO_OLD);
  for (const auto& waiting : std::exchange(waiting_, {})) {
    Joiner& joiner = waiting->joiner;
    // A watcher that has seen the world is told of its deletion, even if it was disconnected then.
    if (status.ok() ? joiner.cause.has_value()
                    : absl::IsNotFound(status) && !joiner.cursor.empty()) {
      Deliver(joiner.watch, DeletionOf(world_, store::Version{.sequence = 1}.ToString() +
                                                   joiner.filter.cursor_suffix()));
      ReleaseWorld(joiner.watch);
    }
    EndWatch(joiner.watch,
             status.ok() ? absl::UnavailableError("the world has just been deleted") : status);
  }
}

// The audience's watchers then wait for a snapshot with this cause.
void FilteredFeed::Requeue(std::optional<v1::Snapshot::Cause> cause) {
  for (Joiner& joiner : audience_->Dismiss()) {
    joiner.cause = cause;
    waiting_.push_back(std::make_shared<Waiting>(std::move(joiner), 0));
  }
}

void FilteredFeed::DismissAudience(std::optional<v1::Snapshot::Cause> cause) {
  if (audience_ == nullptr) return;
  Requeue(cause);
  std::exchange(audience_, nullptr)->Retire();
}

bool FilteredFeed::CanStart(const Waiting& waiting) const {
  return audience_ != nullptr && !waiting.joiner.watch.expired() && waiting.starts_from &&
         *waiting.starts_from <= audience_->mirror().version().sequence;
}

void FilteredFeed::StartSoon(const std::shared_ptr<Waiting>& waiting) {
  if (!CanStart(*waiting) || std::exchange(waiting->is_posted, true)) return;
  slicer_.Post([self = shared_from_this(), waiting] {
    waiting->is_posted = false;
    // This leaves the one that is waiting with no watch, so it is dropped later.
    if (self->CanStart(*waiting)) self->audience_->Add(std::move(waiting->joiner));
  });
}

}  // namespace arbiter::gateway
