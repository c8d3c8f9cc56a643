// Keeps a world's feed and journal within their sizes. Neither ever refuses a command.

#ifndef ARBITER_ENGINE_HOST_STREAM_LIMITS_H_
#define ARBITER_ENGINE_HOST_STREAM_LIMITS_H_

#include <cstddef>
#include <cstdint>
#include <deque>

#include "common/micros.h"
#include "engine/host/options.h"

namespace arbiter::engine {

// Trimming a stream by age and extending its life cost the store as much as adding a record does.
// So they are done only now and then, and the stream lives that much longer.
class Renewals {
 public:
  static Micros Interval(const HostOptions& options) { return options.repeat_window / 10; }

  // Whether the record that is added now must renew its stream.
  bool Take(const HostOptions& options, Micros now);

 private:
  Micros next_ = Micros::min();
};

// The sizes and times of a feed's records, by which it is trimmed, oldest first.
class FeedSizes {
 public:
  // For a feed of which only the total is stored. Its records count as equal, and as new.
  void Restore(uint64_t oldest, uint64_t newest, size_t bytes);
  // Adds a record, and drops those from before `since` and those past `max_bytes`. Returns whether
  // it dropped any.
  bool Append(uint64_t sequence, size_t bytes, Micros now, Micros since, size_t max_bytes);

  // There must be a record.
  uint64_t oldest() const { return spans_.front().first; }
  size_t bytes() const { return bytes_; }

 private:
  // Consecutive records.
  struct Span {
    uint64_t first;
    size_t bytes;
    Micros committed_at;  // Micros::max() if restored and not yet dated.
  };

  std::deque<Span> spans_;
  size_t bytes_ = 0;
};

// A journal cannot be trimmed early, since repeats would then run twice. So it is bounded by the
// rate at which it grows: a token bucket that holds one second's worth.
class JournalPace {
 public:
  void Refill(const HostOptions& options, Micros now);
  bool Allows(size_t bytes) const { return static_cast<double>(bytes) < credit_; }
  void Spend(size_t bytes) { credit_ -= static_cast<double>(bytes); }
  // How long until Allows(0).
  Micros wait() const;

 private:
  double bytes_per_second_ = 1;
  double credit_ = 0;
  Micros as_of_ = Micros::min() / 2;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_STREAM_LIMITS_H_
