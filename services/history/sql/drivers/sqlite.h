// A connection to a file of SQLite, in write-ahead mode, that syncs each commit.

#ifndef ARBITER_SERVICES_HISTORY_SQL_DRIVERS_SQLITE_H_
#define ARBITER_SERVICES_HISTORY_SQL_DRIVERS_SQLITE_H_

#include <memory>
#include <string>

#include "common/micros.h"
#include "services/history/sql/connection.h"

namespace arbiter::sql {

// Creates the file, for its owner alone, if it is not there. `:memory:` is a database of this
// connection's own.
std::unique_ptr<Connection> OpenSqlite(std::string path, Micros timeout);

}  // namespace arbiter::sql

#endif  // ARBITER_SERVICES_HISTORY_SQL_DRIVERS_SQLITE_H_
