// A recorder's options and dependencies. Its logic reaches the outside world only through these.

#ifndef ARBITER_SERVICES_RECORDER_ENVIRONMENT_H_
#define ARBITER_SERVICES_RECORDER_ENVIRONMENT_H_

#include <chrono>

#include "services/history/database.h"
#include "services/runtime/executor.h"
#include "services/runtime/log.h"
#include "services/runtime/metrics.h"
#include "services/store/store.h"

namespace arbiter::recorder {

inline constexpr logging::Channel kLog("recorder");

struct Options {
  // How long entries and saves are kept.
  Micros retention = std::chrono::days(90);
  // How long a parked character goes without a command or a letter before it leaves Redis.
  Micros dormant_after = std::chrono::days(14);
};

struct Metrics {
  explicit Metrics(metrics::Registry& registry)
      : database_up(AddGauge(registry, "arbiter_database_up",
                             "Whether the recorder can use the database.")),
        entries(AddCounter(registry, "arbiter_history_entries_total",
                           "Entries that have been copied to the database.")),
        gaps(AddCounter(
            registry, "arbiter_history_gaps_total",
            "Times that the database lacked records which an outbox had already dropped.")),
        unreadable(AddCounter(registry, "arbiter_history_unreadable_total",
                              "Records in an outbox that were damaged.")),
        put_to_sleep(AddCounter(registry, "arbiter_homes_put_to_sleep_total",
                                "Characters that have gone dormant.")) {}

  metrics::Gauge& database_up;
  metrics::Counter& entries;
  metrics::Counter& gaps;
  metrics::Counter& unreadable;
  metrics::Counter& put_to_sleep;
};

struct Environment {
  Executor& executor;
  store::Store& store;
  history::Database& database;
  Metrics& metrics;
  Options options;
};

}  // namespace arbiter::recorder

#endif  // ARBITER_SERVICES_RECORDER_ENVIRONMENT_H_
