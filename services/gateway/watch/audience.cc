#include "services/gateway/watch/audience.h"

#include <algorithm>
#include <chrono>
#include <functional>

#include "absl/algorithm/container.h"
#include "absl/random/distributions.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/host/options.h"
#include "services/gateway/watch/fan_out.h"
#include "services/gateway/watch/snapshots.h"

namespace arbiter::gateway {
namespace {

// A watcher with more unsent bytes than this is behind, and gets only the newest positions.
constexpr size_t kBehindBytes = size_t{64} << 10U;
constexpr Micros kRetryWhenBehind = std::chrono::milliseconds(50);
// How many watchers that have left are still served, in each world, for a player or a server's
// client.
constexpr size_t kLeftWatchersOfACaller = 4;

bool IsBehind(const std::weak_ptr<Watch>& weak) {
  const std::shared_ptr<Watch> watch = weak.lock();
  return watch != nullptr && (watch->queue != nullptr || watch->backlog() > kBehindBytes);
}

}  // namespace

Audience::Audience(Environment& env, TimeSlicer& slicer, SendPace& pace, std::string world,
                   std::unique_ptr<Mirror> mirror)
    : env_(env),
      slicer_(slicer),
      pace_(pace),
      world_(std::move(world)),
      mirror_(std::move(mirror)),
      version_(mirror_->version().ToString()),
      versions_{{mirror_->version(), Micros::max()}} {
  newest_.Reset(mirror_->TimeAt(env_.store.Now()));
}

bool Audience::has_watchers() const {
  return absl::c_any_of(watchers_, [](const auto& entry) { return !entry.second.watch.expired(); });
}

bool Audience::NeedsSnapshotsFor(const internal::FeedRecord& record) const {
  constexpr size_t kMostResent = 5000;
  if (!record.has_secrets()) return false;
  size_t known = 0;
  for (const auto& [serial, watcher] : watchers_) known += watcher.known().size();
  return known > kMostResent;
}

void Audience::Add(Joiner joiner) {
  if (joiner.watch.expired()) return;
  ++last_serial_;
  Watcher& watcher =
      watchers_.try_emplace(last_serial_, std::move(joiner.filter), *mirror_, index_, last_serial_)
          .first->second;
  watcher.watch = std::move(joiner.watch);
  watcher.delivered = mirror_->version().sequence;
  watcher.delivered_at = env_.clock.Now();
  if (joiner.cause || joiner.cursor.empty()) {
    SendSnapshot(watcher, joiner.cause.value_or(v1::Snapshot::CAUSE_START));
  } else if (!Resume(watcher, joiner.cursor)) {
    env_.metrics.resyncs.Increment(v1::Snapshot::CAUSE_CURSOR_TOO_OLD);
    SendSnapshot(watcher, v1::Snapshot::CAUSE_CURSOR_TOO_OLD);
  }
  DropEarlierWatchersOf(watcher);
  // Watchers that come together should not have their heartbeats together.
  const int64_t period = env_.options.watch_check.count();
  Later(watcher, Micros(absl::Uniform(env_.random, period / 2, period)), &Audience::OnHeartbeat);
}

bool Audience::Resume(Watcher& watcher, std::string_view cursor) {
  const bool was_owed = absl::ConsumeSuffix(&cursor, "+");
  if (!absl::ConsumeSuffix(&cursor, watcher.filter().cursor_suffix())) return false;
  const store::Version version = store::Version::Parse(cursor).value_or(store::Version{});
  const uint64_t index = version.sequence - versions_.front().first.sequence;
  if (index >= versions_.size() || versions_[index].first != version) return false;

  const Watcher* source = nullptr;
  for (Viewer* viewer : index_.WithKey(watcher.filter().key())) {
    Watcher& other = WatcherOf(*viewer);
    if (other.first_held != 0) Send(other, HeadNow());
    if (&other != &watcher && other.recent.CanResumeAfter(version.sequence) &&
        (source == nullptr || other.serial() > source->serial()))
      source = &other;
  }
  if (source != nullptr) {
    watcher.recent = source->recent;
    watcher.entity_bytes = source->entity_bytes;
    watcher.recent.ForEachAfter(version.sequence, [&](Update update) {
      if (was_owed && !update.cursor.empty() && !update.cursor.ends_with('+')) update.cursor += '+';
      Deliver(watcher.watch, update);
    });
  } else if (version == mirror_->version()) {
    watcher.recent.Restart(version.sequence);
  } else {
    return false;
  }
  if (was_owed || (source != nullptr && source->owes_positions())) {
    watcher.OweAllPositions();
    watcher.PayPositions(newest_);
    Send(watcher, HeadNow());
  }
  Send(watcher, HeadNow(), /*even_if_empty=*/true);
  return true;
}

void Audience::SendSnapshot(Watcher& watcher, v1::Snapshot::Cause cause) {
  v1::Snapshot rest;
  rest.set_cause(cause);
  *rest.mutable_world() = mirror_->Describe(env_.store.Now());
  if (!watcher.filter().player().empty()) rest.mutable_world()->clear_traces_left();
  rest.mutable_world()->set_entity_count(static_cast<uint32_t>(watcher.known().size()));
  SnapshotPages pages = PagesOf(watcher, *mirror_, world_, std::move(rest), CursorOf(watcher));
  if (KnowsFew(watcher)) {
    size_t bytes = 0;
    for (Update page; page.cursor.empty(); bytes += page.size())
      Deliver(watcher.watch, page = pages());
    if (!watcher.known().empty()) watcher.entity_bytes = bytes / watcher.known().size();
  } else {
    Deliver(watcher.watch, std::move(pages), env_, slicer_);
  }
  watcher.recent.Restart(mirror_->version().sequence);
  watcher.is_behind = IsBehind(watcher.watch);
}

// Those that have left are of no more use if the newest has their filter.
void Audience::DropEarlierWatchersOf(const Watcher& newest) {
  std::vector<uint64_t> replaced;
  for (Viewer* viewer : index_.WithKey(newest.filter().key())) {
    const Watcher& other = WatcherOf(*viewer);
    if (&other != &newest && other.watch.expired() && newest.recent.HasAllAfter(other.delivered))
      replaced.push_back(other.serial());
  }
  for (const uint64_t serial : replaced) watchers_.erase(serial);

  std::vector<uint64_t> left;
  for (Viewer* viewer : index_.OfPlayer(newest.filter().player())) {
    const Filter& filter = viewer->filter();
    const bool is_alike =
        !filter.player().empty() || (filter.client() == newest.filter().client() &&
                                     filter.recipient_name() == newest.filter().recipient_name());
    if (viewer != &newest && is_alike && WatcherOf(*viewer).watch.expired())
      left.push_back(viewer->serial());
  }
  std::ranges::sort(left, std::greater());
  for (; left.size() > kLeftWatchersOfACaller; left.pop_back()) watchers_.erase(left.back());
}

void Audience::OnCommit(const internal::FeedRecord& record) {
  const auto touch = [this](Viewer& viewer) { Touch(WatcherOf(viewer)); };
  // A message starts with its verdicts, so what is held goes first.
  const auto hurry = [this](Viewer& viewer) {
    Watcher& watcher = WatcherOf(viewer);
    if (!watcher.is_touched && mirror_->version().sequence == versions_.back().first.sequence)
      Send(watcher, HeadNow());
    watcher.is_urgent = true;
  };
  const auto pay_positions = [&] {
    newest_.Reset(record.time_us());
    std::ranges::sort(touched_, {}, &Watcher::serial);
    for (Watcher* watcher : touched_) PayIfDue(*watcher);
  };
  FanOut(record, *mirror_, index_, {touch, hurry, pay_positions});

  const Micros now = env_.clock.Now();
  version_ = mirror_->version().ToString();
  versions_.back().second = now;
  versions_.emplace_back(mirror_->version(), Micros::max());
  while (versions_.front().second < now - env_.options.resume_window) versions_.pop_front();

  if (!touched_.empty()) SendOrHold(/*sends_all=*/record.deletes());
}

void Audience::SendOrHold(bool sends_all) {
  const auto is_player = [](const Watcher* watcher) { return !watcher->filter().player().empty(); };
  gap_ = pace_.Note(absl::c_count_if(touched_, is_player));
  const Micros now = env_.clock.Now();
  sends_all |= now >= next_send_at_;
  std::ranges::sort(touched_, {}, &Watcher::serial);
  std::vector<Watcher*> urgent;
  for (Watcher* watcher : touched_) {
    watcher->is_touched = false;
    if (watcher->first_held == 0) {
      watcher->first_held = mirror_->version().sequence;
      held_.push_back(watcher->serial());
    }
    if (std::exchange(watcher->is_urgent, false) || !is_player(watcher)) urgent.push_back(watcher);
  }
  touched_.clear();
  if (!urgent.empty()) {
    const SharedChunk head = HeadNow();

    for (Watcher* watcher : urgent) Send(*watcher, head);
  }

  if (sends_all) {
    SendHeld();
  } else if (!std::exchange(has_send_timer_, true)) {
    env_.executor.After(next_send_at_ - now, [weak = weak_from_this()] {
      const std::shared_ptr<Audience> self = weak.lock();
      if (self == nullptr) return;
      self->has_send_timer_ = false;
      self->SendHeld();
    });
  }
}

void Audience::SendHeld() {
  if (held_.empty()) return;
  next_send_at_ = env_.clock.Now() + gap_;
  const SharedChunk head = HeadNow();
  std::ranges::sort(held_);
  for (const uint64_t serial : std::exchange(held_, {})) {
    const auto entry = watchers_.find(serial);
    if (entry == watchers_.end()) continue;
    Watcher& watcher = entry->second;
    Send(watcher, head);
    if (watcher.watch.expired() && !watcher.recent.HasAllAfter(watcher.delivered))
      watchers_.erase(entry);
  }
}

void Audience::Touch(Watcher& watcher) {
  if (std::exchange(watcher.is_touched, true)) return;
  touched_.push_back(&watcher);
  watcher.HoldPositions(watcher.filter().position_interval() > Micros(0) ||
                        watcher.owes_positions() || (watcher.is_behind && IsBehind(watcher.watch)));
}

// The timer is a little late, so that in a world that keeps moving, a commit carries the positions.
void Audience::PayIfDue(Watcher& watcher) {
  if (!watcher.owes_positions()) return;
  const Micros now = env_.clock.Now();
  const Micros interval = watcher.filter().position_interval();
  if (now >= watcher.positions_due_at && !IsBehind(watcher.watch)) {
    watcher.PayPositions(newest_);
    watcher.positions_due_at = now + interval;
  } else if (!std::exchange(watcher.has_position_timer, true)) {
    Later(watcher, std::max(watcher.positions_due_at - now + interval / 4, kRetryWhenBehind),
          &Audience::OnPositionTimer);
  }
}

void Audience::OnPositionTimer(Watcher& watcher) {
  watcher.has_position_timer = false;
  PayIfDue(watcher);
  Send(watcher, HeadNow());
}

void Audience::OnHeartbeat(Watcher& watcher) {
  const Micros quiet = env_.clock.Now() - watcher.delivered_at;
  if (watcher.watch.expired() && quiet > env_.options.resume_window) {
    watchers_.erase(watcher.serial());
    return;
  }
  const Micros period = env_.options.watch_check;
  const bool is_due = quiet >= period / 2;
  if (is_due) Send(watcher, HeadNow(), /*even_if_empty=*/true);
  Later(watcher, is_due ? period : period - quiet, &Audience::OnHeartbeat);
}

void Audience::Send(Watcher& watcher, const SharedChunk& head, bool even_if_empty) {
  std::vector<SharedChunk> events = watcher.TakeEvents();
  const uint64_t first_held = std::exchange(watcher.first_held, 0);
  if (events.empty() && !even_if_empty) return;
  const uint64_t sequence = mirror_->version().sequence;
  if (!watcher.watch.expired()) {
    watcher.delivered = sequence;
    watcher.delivered_at = env_.clock.Now();
  }
  watcher.recent.NoteSnapshotSize(watcher.known().size() * watcher.entity_bytes);
  for (Update& update : UpdatesOf({head, std::move(events), CursorOf(watcher)})) {
    Deliver(watcher.watch, update);
    if (!update.events.empty())
      watcher.recent.Add(first_held == 0 ? sequence : first_held, sequence, std::move(update));
  }
  watcher.is_behind = IsBehind(watcher.watch);
}

std::vector<Joiner> Audience::Dismiss() {
  std::vector<Joiner> joiners;
  for (const auto& [serial, watcher] : watchers_) {
    if (!watcher.watch.expired()) joiners.push_back({watcher.watch, watcher.filter()});
  }
  index_.ForgetAll();
  watchers_.clear();
  return joiners;
}

void Audience::Retire() {
  held_.clear();
  watchers_.clear();
  if (mirror_->size() > engine::kLargeWorld) DestroyOn(env_.worker, std::move(mirror_));
}

std::string Audience::CursorOf(const Watcher& watcher) const {
  return absl::StrCat(version_, watcher.filter().cursor_suffix(),
                      watcher.owes_positions() ? "+" : "");
}

SharedChunk Audience::HeadNow() const { return HeadOf(world_, mirror_->TimeAt(env_.store.Now())); }

void Audience::Later(const Watcher& watcher, Micros delay, void (Audience::*step)(Watcher&)) {
  env_.executor.After(delay, [weak = weak_from_this(), serial = watcher.serial(), step] {
    const std::shared_ptr<Audience> self = weak.lock();
    if (self == nullptr) return;
    if (const auto entry = self->watchers_.find(serial); entry != self->watchers_.end())
      ((*self).*step)(entry->second);
  });
}

}  // namespace arbiter::gateway
