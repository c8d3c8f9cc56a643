#include "services/runtime/posix/stderr_log.h"

#include <unistd.h>

#include "absl/log/globals.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#include "absl/strings/str_cat.h"
#include "services/runtime/posix/log_writer.h"

namespace arbiter::logging {
namespace {

constexpr size_t kQueueBytes = size_t{16} << 20U;
constexpr absl::Duration kFlushPatience = absl::Seconds(1);

struct StderrLog final : absl::LogSink {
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

  Writer writer{STDERR_FILENO, kQueueBytes};
};

// Never destroyed, since libraries' threads may log while the process exits.
StderrLog* stderr_log = nullptr;

}  // namespace

void Start(const Options& options) {
  stderr_log = new StderrLog;
  SendTo(options, [](std::string_view line) { stderr_log->writer.Write(line); });
  absl::AddLogSink(stderr_log);
  absl::SetStderrThreshold(absl::LogSeverity::kFatal);
}

void Flush() {
  if (stderr_log != nullptr) stderr_log->writer.Flush(kFlushPatience);
}

uint64_t DroppedLines() { return stderr_log == nullptr ? 0 : stderr_log->writer.dropped(); }

}  // namespace arbiter::logging
