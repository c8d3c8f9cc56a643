// The services' log. Any thread may write to it, and none waits for it.
//
//   constexpr logging::Channel kLog("resolver");
//   kLog.Write(Level::kInfo, "created a world", {{"world", id}, {"request_id", request}});
//
// Never pass a token, a key or a password.

#ifndef ARBITER_SERVICES_RUNTIME_LOG_H_
#define ARBITER_SERVICES_RUNTIME_LOG_H_

#include <functional>
#include <string_view>

#include "absl/types/span.h"
#include "services/runtime/log_line.h"

namespace arbiter::logging {

struct Options {
  Format format = Format::kText;
  Level level = Level::kInfo;
};

// Nothing is logged until this is called. Call it once, before any other thread starts. `write`
// gets whole lines, on any thread.
void SendTo(const Options& options, std::function<void(std::string_view line)> write);

bool Enabled(Level level);

class Channel {
 public:
  explicit constexpr Channel(std::string_view component) : component_(component) {}

  void Write(Level level, std::string_view message, absl::Span<const Field> fields = {}) const;
  // A rate-limited Write, for lines that callers or an outage can cause at any rate. Past a few a
  // second with this message the rest are skipped, and the next line written says how many.
  void WriteRateLimited(Level level, std::string_view message,
                        absl::Span<const Field> fields) const;

 private:
  std::string_view component_;
};

}  // namespace arbiter::logging

namespace arbiter {

using logging::Level;

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_LOG_H_
