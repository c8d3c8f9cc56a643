// The last messages that a filtered watcher was sent, from which a new watch can resume. They are
// kept only while sending them again would cost no more than a snapshot.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_RECENT_UPDATES_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_RECENT_UPDATES_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>

#include "absl/functional/function_ref.h"
#include "services/gateway/watch/update.h"

namespace arbiter::gateway {

class RecentUpdates {
 public:
  // Starts afresh at the commit `sequence`.
  void Restart(uint64_t sequence) {
    *this = {};
    complete_after_ = sequence;
  }

  void NoteSnapshotSize(size_t bytes) { most_bytes_ = std::clamp(bytes, kLeastBytes, kMostBytes); }

  // The update has the commits from `first` to `sequence`.
  void Add(uint64_t first, uint64_t sequence, Update update) {
    const size_t bytes = update.size();
    bytes_ += bytes;
    kept_.push_back({first, sequence, bytes, std::move(update)});
    for (; bytes_ > most_bytes_; kept_.pop_front()) {
      complete_after_ = kept_.front().sequence;
      bytes_ -= kept_.front().bytes;
    }
  }

  bool HasAllAfter(uint64_t sequence) const { return sequence >= complete_after_; }
  // False too if that commit is in the middle of an update.
  bool CanResumeAfter(uint64_t sequence) const {
    return HasAllAfter(sequence) && std::ranges::none_of(kept_, [&](const Kept& each) {
             return each.first <= sequence && sequence < each.sequence;
           });
  }
  void ForEachAfter(uint64_t sequence, absl::FunctionRef<void(const Update&)> visit) const {
    for (const Kept& each : kept_) {
      if (each.sequence > sequence) visit(each.update);
    }
  }

 private:
  // Even the smallest snapshot costs a watcher its verdicts and cues, so it counts as this much.
  static constexpr size_t kLeastBytes = size_t{16} << 10U;
  static constexpr size_t kMostBytes = size_t{1} << 20U;

  struct Kept {
    uint64_t first;
    uint64_t sequence;
    size_t bytes;
    Update update;
  };

  std::deque<Kept> kept_;
  uint64_t complete_after_ = 0;
  size_t bytes_ = 0;
  size_t most_bytes_ = kLeastBytes;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_RECENT_UPDATES_H_
