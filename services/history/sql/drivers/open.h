// Opens the database that a URL names.

#ifndef ARBITER_SERVICES_HISTORY_SQL_DRIVERS_OPEN_H_
#define ARBITER_SERVICES_HISTORY_SQL_DRIVERS_OPEN_H_

#include <chrono>
#include <memory>
#include <string>

#include "common/micros.h"
#include "services/history/sql/connection.h"

namespace arbiter::sql {

struct ConnectionOptions {
  // postgres://USER@HOST/DATABASE or sqlite:PATH. Empty if there is no database.
  std::string url;
  std::string password;
  std::string authority_file;  // The default is the system's.
  // The longest that a statement may take.
  Micros timeout = std::chrono::seconds(10);
};

// Checks the URL, and does not connect yet. An error never quotes the URL, which may hold a
// password.
absl::StatusOr<std::unique_ptr<Connection>> Open(const ConnectionOptions& options);

}  // namespace arbiter::sql

#endif  // ARBITER_SERVICES_HISTORY_SQL_DRIVERS_OPEN_H_
