// A service's way to the database. SQL blocks, so it runs on a worker, one call at a time. The
// other headers here have the statements.
//
//   database.Run<Page>([request](sql::Connection& db) { return ListEntries(db, request); }, done);

#ifndef ARBITER_SERVICES_HISTORY_DATABASE_H_
#define ARBITER_SERVICES_HISTORY_DATABASE_H_

#include <cstddef>
#include <memory>
#include <utility>

#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "services/history/sql/connection.h"
#include "services/runtime/executor.h"
#include "services/runtime/metrics.h"

namespace arbiter::history {

class Database {
 public:
  // Calls are made on `home`, and are answered there.
  Database(sql::Connection& connection, Executor& worker, Executor& home, const Clock& clock,
           metrics::Registry& registry);

  // Fails at once while too many calls are waiting, and later if this one has waited too long.
  template <typename T>
  void Run(absl::AnyInvocable<absl::StatusOr<T>(sql::Connection&)> work,
           Callback<absl::StatusOr<T>> done) {
    const auto result = std::make_shared<absl::StatusOr<T>>();
    Run([result, work = std::move(work)](
            sql::Connection& db) mutable { return (*result = work(db)).status(); },
        [result, done = std::move(done)](const absl::Status& status) mutable {
          std::move(done)(status.ok() ? std::move(*result) : status);
        });
  }
  void Run(absl::AnyInvocable<absl::Status(sql::Connection&)> work, Callback<absl::Status> done);

 private:
  sql::Connection& connection_;
  Executor& worker_;
  Executor& home_;
  const Clock& clock_;
  metrics::Counter& errors_;
  Durations times_;
  size_t waiting_ = 0;
};

}  // namespace arbiter::history

#endif  // ARBITER_SERVICES_HISTORY_DATABASE_H_
