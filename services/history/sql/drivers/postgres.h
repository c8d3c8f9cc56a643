// A connection to PostgreSQL. Unless the URL has an `sslmode`, it uses TLS and checks the server's
// certificate and name. A server that falls silent is given up on, so no call blocks for ever.

#ifndef ARBITER_SERVICES_HISTORY_SQL_DRIVERS_POSTGRES_H_
#define ARBITER_SERVICES_HISTORY_SQL_DRIVERS_POSTGRES_H_

#include <memory>

#include "services/history/sql/drivers/open.h"

namespace arbiter::sql {

absl::StatusOr<std::unique_ptr<Connection>> OpenPostgres(const ConnectionOptions& options);

}  // namespace arbiter::sql

#endif  // ARBITER_SERVICES_HISTORY_SQL_DRIVERS_POSTGRES_H_
