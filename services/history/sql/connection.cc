#include "services/history/sql/connection.h"

#include <cmath>

namespace arbiter::sql {

int64_t AsInteger(const Cell& cell) {
  const auto* real = std::get_if<double>(&cell);
  return real == nullptr ? std::get<int64_t>(cell) : std::llround(*real);
}

double AsReal(const Cell& cell) {
  const auto* integer = std::get_if<int64_t>(&cell);
  return integer == nullptr ? std::get<double>(cell) : static_cast<double>(*integer);
}

const std::string& AsBytes(const Cell& cell) {
  const auto* blob = std::get_if<Blob>(&cell);
  return blob == nullptr ? std::get<std::string>(cell) : blob->bytes;
}

absl::Status Connection::Transact(absl::FunctionRef<absl::Status()> work) {
  absl::Status status = Execute(dialect() == Dialect::kSqlite ? "BEGIN IMMEDIATE" : "BEGIN");
  if (status.ok()) status = work();
  if (status.ok()) status = Execute("COMMIT");
  if (!status.ok()) Execute("ROLLBACK").IgnoreError();
  return status;
}

}  // namespace arbiter::sql
