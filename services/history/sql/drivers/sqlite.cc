#include "services/history/sql/drivers/sqlite.h"

#include <sqlite3.h>
#include <sys/stat.h>

#include <chrono>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"

namespace arbiter::sql {
namespace {

class Sqlite final : public Connection {
 public:
  Sqlite(std::string path, Micros timeout) : path_(std::move(path)), timeout_(timeout) {}

  Dialect dialect() const override { return Dialect::kSqlite; }

  absl::StatusOr<Rows> Query(const std::string& sql, const Row& parameters) override {
    ABSL_ASSIGN_OR_RETURN(const Statement statement, Prepare(sql));
    Rows rows;
    ABSL_RETURN_IF_ERROR(Run(*statement, PlacesIn(*statement), parameters, rows));
    return rows;
  }

  absl::Status ExecuteEach(const std::string& sql, const Rows& rows) override {
    if (rows.empty()) return absl::OkStatus();
    ABSL_ASSIGN_OR_RETURN(const Statement statement, Prepare(sql));
    const std::vector<size_t> places = PlacesIn(*statement);
    Rows unused;
    for (const Row& row : rows) ABSL_RETURN_IF_ERROR(Run(*statement, places, row, unused));
    return absl::OkStatus();
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;
  using Steady = std::chrono::steady_clock;

  absl::Status Error() const {
    return absl::UnavailableError(
        absl::StrCat("SQLite: ", path_, ": ", sqlite3_errmsg(handle_.get())));
  }

  // Deleted rows are overwritten, so that an erasure leaves nothing in the file.
  absl::Status Connect() {
    sqlite3* opened = nullptr;
    int code = sqlite3_open_v2(path_.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                               nullptr);
    handle_.reset(opened);
    if (code == SQLITE_OK) {
      sqlite3_busy_timeout(opened, static_cast<int>(timeout_ / std::chrono::milliseconds(1)));
      code = sqlite3_exec(
          opened,
          "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; "
          "PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 8192",
          nullptr, nullptr, nullptr);
    }
    if (code != SQLITE_OK) {
      absl::Status error = Error();
      handle_ = nullptr;
      return error;
    }
    constexpr int kInstructionsBetweenChecks = 100'000;
    sqlite3_progress_handler(
        opened, kInstructionsBetweenChecks,
        [](void* self) { return Steady::now() > static_cast<Sqlite*>(self)->deadline_ ? 1 : 0; },
        this);
    return absl::OkStatus();
  }

  absl::StatusOr<Statement> Prepare(const std::string& sql) {
    if (handle_ == nullptr) ABSL_RETURN_IF_ERROR(Connect());
    deadline_ = Steady::now() + timeout_;
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &statement, nullptr) != SQLITE_OK)
      return Error();
    return Statement(statement, sqlite3_finalize);
  }

  // To SQLite, $2 is only a name, and it numbers names in the order that they appear.
  static std::vector<size_t> PlacesIn(sqlite3_stmt& statement) {
    std::vector<size_t> places;
    for (int i = 1; i <= sqlite3_bind_parameter_count(&statement); ++i)
      places.push_back(std::stoul(sqlite3_bind_parameter_name(&statement, i) + 1) - 1);
    return places;
  }

  static int Bind(sqlite3_stmt& statement, int index, const Cell& cell) {
    if (const auto* integer = std::get_if<int64_t>(&cell))
      return sqlite3_bind_int64(&statement, index, *integer);
    if (const auto* real = std::get_if<double>(&cell))
      return sqlite3_bind_double(&statement, index, *real);
    const std::string& bytes = AsBytes(cell);
    return std::holds_alternative<Blob>(cell)
               ? sqlite3_bind_blob64(&statement, index, bytes.data(), bytes.size(), SQLITE_STATIC)
               : sqlite3_bind_text64(&statement, index, bytes.data(), bytes.size(), SQLITE_STATIC,
                                     SQLITE_UTF8);
  }

  static Cell Read(sqlite3_stmt& statement, int column) {
    const int type = sqlite3_column_type(&statement, column);
    if (type == SQLITE_FLOAT) return sqlite3_column_double(&statement, column);
    if (type != SQLITE_TEXT && type != SQLITE_BLOB)
      return int64_t{sqlite3_column_int64(&statement, column)};
    const auto* start = static_cast<const char*>(sqlite3_column_blob(&statement, column));
    std::string bytes(start, start + sqlite3_column_bytes(&statement, column));
    return type == SQLITE_TEXT ? Cell(std::move(bytes)) : Cell(Blob{std::move(bytes)});
  }

  absl::Status Run(sqlite3_stmt& statement, const std::vector<size_t>& places,
                   const Row& parameters, Rows& out) {
    deadline_ = Steady::now() + timeout_;
    sqlite3_reset(&statement);
    for (size_t i = 0; i < places.size(); ++i) {
      if (Bind(statement, static_cast<int>(i + 1), parameters.at(places[i])) != SQLITE_OK)
        return Error();
    }
    int code = 0;
    while ((code = sqlite3_step(&statement)) == SQLITE_ROW) {
      Row& row = out.emplace_back();
      for (int column = 0; column < sqlite3_column_count(&statement); ++column)
        row.push_back(Read(statement, column));
    }
    return code == SQLITE_DONE ? absl::OkStatus() : Error();
  }

  const std::string path_;
  const Micros timeout_;
  Steady::time_point deadline_;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

}  // namespace

std::unique_ptr<Connection> OpenSqlite(std::string path, Micros timeout) {
  if (path != ":memory:") mknod(path.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0);
  return std::make_unique<Sqlite>(std::move(path), timeout);
}

}  // namespace arbiter::sql
