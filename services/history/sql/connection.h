// One connection to SQLite or PostgreSQL. Its calls block, and are for one thread at a time.
//
// Parameters are $1, $2 and so on, and are the only way that a value reaches a statement. It
// connects when it is first used, and again after a failure. An error is UNAVAILABLE, and a COMMIT
// that gets one may have been made.

#ifndef ARBITER_SERVICES_HISTORY_SQL_CONNECTION_H_
#define ARBITER_SERVICES_HISTORY_SQL_CONNECTION_H_

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace arbiter::sql {

struct Blob {
  std::string bytes;
  bool operator==(const Blob&) const = default;
};

// No column is ever NULL. A NULL in a result, such as the sum of no rows, is 0.
using Cell = std::variant<int64_t, double, std::string, Blob>;
using Row = std::vector<Cell>;
using Rows = std::vector<Row>;

int64_t AsInteger(const Cell& cell);
double AsReal(const Cell& cell);
// Text or a blob.
const std::string& AsBytes(const Cell& cell);

enum class Dialect : uint8_t { kSqlite, kPostgres };

class Connection {
 public:
  virtual ~Connection() = default;

  virtual Dialect dialect() const = 0;
  virtual absl::StatusOr<Rows> Query(const std::string& sql, const Row& parameters) = 0;
  // Runs one statement for each row of parameters. Each column must keep to one type.
  virtual absl::Status ExecuteEach(const std::string& sql, const Rows& rows) = 0;

  absl::Status Execute(const std::string& sql, const Row& parameters = {}) {
    return Query(sql, parameters).status();
  }
  // All or nothing.
  absl::Status Transact(absl::FunctionRef<absl::Status()> work);
};

}  // namespace arbiter::sql

#endif  // ARBITER_SERVICES_HISTORY_SQL_CONNECTION_H_
