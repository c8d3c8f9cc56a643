#include "services/runtime/log.h"

#include <unistd.h>

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/log/globals.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "services/runtime/log_writer.h"

namespace arbiter::logging {
namespace {

constexpr size_t kQueueBytes = size_t{16} << 20U;
constexpr absl::Duration kFlushPatience = absl::Seconds(1);
constexpr int kSparingLinesPerSecond = 10;

struct LineBudget {
  int64_t second = 0;
  int written = 0;
  double skipped = 0;
};

struct Log final : absl::LogSink {
  explicit Log(const Options& given) : options(given) {}

  // A fatal line also goes straight to standard error, with its stack.
  void Send(const absl::LogEntry& entry) override {
    if (entry.log_severity() == absl::LogSeverity::kFatal) logging::Flush();
    Level level = Level::kError;
    if (entry.log_severity() == absl::LogSeverity::kWarning) level = Level::kWarning;
    if (entry.log_severity() == absl::LogSeverity::kInfo) level = Level::kDebug;
    Channel("library").WriteRateLimited(
        level, "a library reports",
        {{"source", absl::StrCat(entry.source_basename(), ":", entry.source_line())},
         {"text", entry.text_message()}});
  }

  const Options options;
  Writer writer{STDERR_FILENO, kQueueBytes};
  absl::Mutex mutex;
  absl::flat_hash_map<std::string_view, LineBudget> rate_limiter ABSL_GUARDED_BY(mutex);
};

// Never destroyed, since libraries' threads may log while the process exits.
Log* the_log = nullptr;

}  // namespace

void Start(const Options& options) {
  the_log = new Log(options);
  absl::AddLogSink(the_log);
  absl::SetStderrThreshold(absl::LogSeverity::kFatal);
}

void Flush() {
  if (the_log != nullptr) the_log->writer.Flush(kFlushPatience);
}

bool Enabled(Level level) { return the_log != nullptr && level >= the_log->options.level; }

uint64_t DroppedLines() { return the_log == nullptr ? 0 : the_log->writer.dropped(); }

void Channel::Write(Level level, std::string_view message, absl::Span<const Field> fields) const {
  if (!Enabled(level)) return;
  the_log->writer.Write(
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
