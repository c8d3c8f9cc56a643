#include "services/history/sql/drivers/open.h"

#include <string_view>

#include "absl/strings/strip.h"
#include "services/history/sql/drivers/postgres.h"
#include "services/history/sql/drivers/sqlite.h"

namespace arbiter::sql {

absl::StatusOr<std::unique_ptr<Connection>> Open(const ConnectionOptions& options) {
  std::string_view url = options.url;
  if (url.starts_with("postgres://") || url.starts_with("postgresql://"))
    return OpenPostgres(options);
  if (absl::ConsumePrefix(&url, "sqlite:") && !url.empty())
    return OpenSqlite(std::string(url), options.timeout);
  return absl::InvalidArgumentError("expected postgres://USER@HOST[:PORT]/DATABASE or sqlite:PATH");
}

}  // namespace arbiter::sql
