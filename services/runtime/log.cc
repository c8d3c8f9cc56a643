#include "services/runtime/log.h"

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"

namespace arbiter::logging {
namespace {

constexpr int kSparingLinesPerSecond = 10;

struct LineBudget {
  int64_t second = 0;
  int written = 0;
  double skipped = 0;
};

struct Log {
  const Options options;
  const std::function<void(std::string_view)> write;
  absl::Mutex mutex;
  absl::flat_hash_map<std::string_view, LineBudget> rate_limiter ABSL_GUARDED_BY(mutex);
};

// Never destroyed, since libraries' threads may log while the process exits.
Log* the_log = nullptr;

}  // namespace

void SendTo(const Options& options, std::function<void(std::string_view)> write) {
  the_log = new Log{options, std::move(write)};
}

bool Enabled(Level level) { return the_log != nullptr && level >= the_log->options.level; }

void Channel::Write(Level level, std::string_view message, absl::Span<const Field> fields) const {
  if (!Enabled(level)) return;
  the_log->write(
      Line{absl::Now(), level, component_, message, fields}.ToString(the_log->options.format));
}

void Channel::WriteRateLimited(Level level, std::string_view message,
                               absl::Span<const Field> fields) const {
  if (!Enabled(level)) return;
  double skipped = 0;
  {
    const absl::MutexLock lock(the_log->mutex);
    LineBudget& allowance = the_log->rate_limiter[message];
    const int64_t second = absl::ToUnixSeconds(absl::Now());
    if (std::exchange(allowance.second, second) != second) allowance.written = 0;
    if (allowance.written == kSparingLinesPerSecond) {
      ++allowance.skipped;
      return;
    }
    ++allowance.written;
    skipped = std::exchange(allowance.skipped, 0);
  }
  std::vector<Field> all(fields.begin(), fields.end());
  if (skipped > 0) all.push_back({"skipped", skipped});
  Write(level, message, all);
}

}  // namespace arbiter::logging
