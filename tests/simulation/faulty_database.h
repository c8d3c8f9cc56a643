// A real SQLite in memory, across a network that loses calls and replies.

#ifndef ARBITER_TESTS_SIMULATION_FAULTY_DATABASE_H_
#define ARBITER_TESTS_SIMULATION_FAULTY_DATABASE_H_

#include <memory>
#include <string>
#include <utility>

#include "services/history/sql/drivers/open.h"
#include "tests/simulation/network.h"

namespace arbiter::test {

class FaultyDatabase final : public sql::Connection {
 public:
  explicit FaultyDatabase(Network& network) : network_(network) {}

  sql::Dialect dialect() const override { return sql::Dialect::kSqlite; }
  absl::StatusOr<sql::Rows> Query(const std::string& statement,
                                  const sql::Row& parameters) override;
  absl::Status ExecuteEach(const std::string& statement, const sql::Rows& rows) override;

  void CutOff(Micros time) { back_at_ = network_.timeline.Now() + time; }

 private:
  absl::Status Reach();

  Network& network_;
  const std::unique_ptr<sql::Connection> real_ = sql::Open({"sqlite::memory:"}).value();
  Micros back_at_{};
};

// A process's thread for the database. Its calls take as long as messages do.
class SlowWorker final : public Executor {
 public:
  SlowWorker(Network& network, SimulatedProcess& process) : network_(network), process_(process) {}

  void Post(Task task) override { After(network_.Delay(), std::move(task)); }
  void After(Micros delay, Task task) override { process_.After(delay, std::move(task)); }

 private:
  Network& network_;
  SimulatedProcess& process_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_SIMULATION_FAULTY_DATABASE_H_
