#include "engine/host/stream_limits.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace arbiter::engine {
namespace {

using Seconds = std::chrono::duration<double>;

}  // namespace

bool Renewals::Take(const HostOptions& options, Micros now) {
  if (now < next_) return false;
  next_ = now + Interval(options);
  return true;
}

void FeedSizes::Restore(uint64_t oldest, uint64_t newest, size_t bytes) {
  constexpr uint64_t kMaxSpans = 16;
  const uint64_t records = newest - std::min(oldest, newest) + 1;
  const uint64_t count = std::clamp<uint64_t>(records, 1, kMaxSpans);
  for (uint64_t i = 0; i < count; ++i) {
    spans_.emplace_back(std::min(oldest, newest) + records / count * i, bytes / count,
                        Micros::max());
    bytes_ += bytes / count;
  }
}

bool FeedSizes::Append(uint64_t sequence, size_t bytes, Micros now, Micros since,
                       size_t max_bytes) {
  for (auto span = spans_.begin(); span != spans_.end() && span->committed_at == Micros::max();
       ++span)
    span->committed_at = now;
  const size_t whole = bytes_ += bytes;
  for (; !spans_.empty() && (bytes_ > max_bytes || spans_.front().committed_at < since);
       spans_.pop_front())
    bytes_ -= spans_.front().bytes;
  spans_.emplace_back(sequence, bytes, now);
  return bytes_ < whole;
}

void JournalPace::Refill(const HostOptions& options, Micros now) {
  bytes_per_second_ =
      static_cast<double>(options.journal_bytes) / Seconds(options.repeat_window).count();
  const Seconds passed = std::max(now - std::exchange(as_of_, now), Micros(0));
  credit_ = std::min(credit_ + passed.count() * bytes_per_second_, bytes_per_second_);
}

Micros JournalPace::wait() const {
  return Allows(0) ? Micros(0)
                   : std::chrono::ceil<Micros>(Seconds((1 - credit_) / bytes_per_second_));
}

}  // namespace arbiter::engine
