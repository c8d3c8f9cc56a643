#include "services/history/database.h"

#include <chrono>

#include "protocol/errors.h"
#include "services/runtime/log.h"

namespace arbiter::history {
namespace {

constexpr logging::Channel kLog("database");
constexpr size_t kMostWaiting = 10'000;
constexpr Micros kLongestWait = std::chrono::seconds(5);
constexpr Micros kRetryHint = std::chrono::milliseconds(500);

}  // namespace

Database::Database(sql::Connection& connection, Executor& worker, Executor& home,
                   const Clock& clock, metrics::Registry& registry)
    : connection_(connection),
      worker_(worker),
      home_(home),
      clock_(clock),
      errors_(AddCounter(registry, "arbiter_database_errors_total",
                         "Calls to the database that failed.")),
      times_(registry, "arbiter_database_duration_seconds",
             "Calls to the database, with their wait for its connection.") {}

void Database::Run(absl::AnyInvocable<absl::Status(sql::Connection&)> work,
                   Callback<absl::Status> done) {
  const Micros asked_at = clock_.Now();
  auto finish = [this, asked_at, done = std::move(done)](absl::Status status) mutable {
    --waiting_;
    times_.Observe(clock_.Now() - asked_at);
    if (absl::IsUnavailable(status)) {
      errors_.Increment();
      kLog.WriteRateLimited(Level::kWarning, "cannot use the database",
                            {{"error", status.message()}});
      status = WithRetryHint(std::move(status), kRetryHint);
    }
    std::move(done)(std::move(status));
  };

  const auto busy = [] {
    return absl::UnavailableError("too many calls are waiting for the database");
  };
  if (++waiting_ > kMostWaiting) {
    home_.Post([busy, finish = std::move(finish)]() mutable { finish(busy()); });
    return;
  }
  Offload(
      worker_, home_,
      [this, asked_at, busy, work = std::move(work)]() mutable {
        return clock_.Now() - asked_at > kLongestWait ? busy() : work(connection_);
      },
      std::move(finish));
}

}  // namespace arbiter::history
