#include "services/history/sql/drivers/postgres.h"

#include <endian.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <bit>
#include <chrono>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"

namespace arbiter::sql {
namespace {

// The numbers of types, from PostgreSQL's catalogue.
enum Type : uint16_t { kBytea = 17, kInt8 = 20, kInt4 = 23, kText = 25, kFloat8 = 701 };
constexpr int kBinary = 1;

// After a failure to connect, calls fail at once for this long.
constexpr std::chrono::milliseconds kPause(500);

using Settings = std::vector<std::pair<const char*, std::string>>;

// One row of parameters, in PostgreSQL's binary form. It refers to the row.
struct Parameters {
  explicit Parameters(const Row& row) : numbers(row.size()) {
    for (size_t i = 0; i < row.size(); ++i) {
      constexpr std::array kTypes = {kInt8, kFloat8, kText, kBytea};  // In the order of Cell.
      const Type type = kTypes.at(row[i].index());
      types.push_back(type);
      if (type == kInt8 || type == kFloat8) {
        numbers[i] = htobe64(type == kInt8 ? static_cast<uint64_t>(AsInteger(row[i]))
                                           : std::bit_cast<uint64_t>(AsReal(row[i])));
        values.push_back(reinterpret_cast<const char*>(&numbers[i]));
        lengths.push_back(sizeof(uint64_t));
      } else {
        values.push_back(AsBytes(row[i]).data());
        lengths.push_back(static_cast<int>(AsBytes(row[i]).size()));
      }
    }
    formats.resize(row.size(), kBinary);
  }

  int count() const { return static_cast<int>(values.size()); }

  std::vector<uint64_t> numbers;
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> lengths;
  std::vector<int> formats;
};

Cell CellAt(const PGresult& result, int row, int column) {
  if (PQgetisnull(&result, row, column) != 0) return int64_t{0};
  std::string bytes(PQgetvalue(&result, row, column), PQgetlength(&result, row, column));
  const Oid type = PQftype(&result, column);
  if (type == kBytea) return Blob{std::move(bytes)};
  if (type != kInt8 && type != kInt4 && type != kFloat8) return bytes;
  uint64_t bits = 0;
  for (const char byte : bytes) bits = bits << 8U | static_cast<uint8_t>(byte);
  if (type == kFloat8) return std::bit_cast<double>(bits);
  return type == kInt4 ? int64_t{static_cast<int32_t>(bits)} : static_cast<int64_t>(bits);
}

class Postgres final : public Connection {
 public:
  Postgres(Settings settings, Micros timeout)
      : settings_(std::move(settings)),
        timeout_(std::chrono::ceil<std::chrono::milliseconds>(timeout)) {}

  Dialect dialect() const override { return Dialect::kPostgres; }

  absl::StatusOr<Rows> Query(const std::string& sql, const Row& parameters) override {
    ABSL_RETURN_IF_ERROR(Connect());
    return Ask(sql, parameters);
  }

  // The statements go as one pipeline, so there is one round trip.
  absl::Status ExecuteEach(const std::string& sql, const Rows& rows) override {
    if (rows.empty()) return absl::OkStatus();
    ABSL_RETURN_IF_ERROR(Connect());
    const Parameters first(rows.front());
    if (PQsendPrepare(link_.get(), "", sql.c_str(), first.count(), first.types.data()) == 0)
      return Drop();
    for (const Row& row : rows) {
      const Parameters each(row);
      if (PQsendQueryPrepared(link_.get(), "", each.count(), each.values.data(),
                              each.lengths.data(), each.formats.data(), kBinary) == 0)
        return Drop();
    }
    return Finish().status();
  }

 private:
  using Steady = std::chrono::steady_clock;
  using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

  static absl::Status Error(std::string_view why) {
    return absl::UnavailableError(absl::StrCat(
        "PostgreSQL: ",
        absl::StrReplaceAll(absl::StripAsciiWhitespace(why), {{"\n", " "}, {"\t", ""}})));
  }

  absl::Status Drop(std::string_view why = "") {
    absl::Status error = Error(why.empty() ? PQerrorMessage(link_.get()) : why);
    link_ = nullptr;
    return error;
  }

  // Between transactions, a connection that the server has closed is replaced unnoticed.
  absl::Status Connect() {
    if (link_ != nullptr && PQtransactionStatus(link_.get()) == PQTRANS_IDLE && Wait(POLLIN, 0))
      link_ = nullptr;
    if (link_ != nullptr) return absl::OkStatus();
    if (Steady::now() < paused_until_) return refusal_;
    refusal_ = Dial();
    if (!refusal_.ok()) {
      link_ = nullptr;
      paused_until_ = Steady::now() + kPause;
    }
    return refusal_;
  }

  absl::Status Dial() {
    std::vector<const char*> keys;
    std::vector<const char*> values;
    for (const auto& [key, value] : settings_) {
      keys.push_back(key);
      values.push_back(value.c_str());
    }
    keys.push_back(nullptr);
    values.push_back(nullptr);
    link_.reset(PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1));
    if (PQstatus(link_.get()) != CONNECTION_OK || PQsetnonblocking(link_.get(), 1) != 0 ||
        PQenterPipelineMode(link_.get()) == 0)
      return Drop();
    PQsetNoticeProcessor(link_.get(), [](void*, const char*) {}, nullptr);
    if (absl::NullSafeStringView(PQparameterStatus(link_.get(), "server_encoding")) != "UTF8")
      return Drop("the database's encoding must be UTF8");

    // A recorder that is frozen must not keep its locks, and a commit must be on the disk before
    // Redis forgets it.
    return Ask("SELECT set_config('statement_timeout', $1, false), "
               "set_config('idle_in_transaction_session_timeout', $1, false), "
               "set_config('synchronous_commit', replace(current_setting('synchronous_commit'), "
               "'off', 'on'), false)",
               {absl::StrCat(timeout_.count())})
        .status();
  }

  absl::StatusOr<Rows> Ask(const std::string& sql, const Row& parameters) {
    const Parameters bound(parameters);
    if (PQsendQueryParams(link_.get(), sql.c_str(), bound.count(), bound.types.data(),
                          bound.values.data(), bound.lengths.data(), bound.formats.data(),
                          kBinary) == 0)
      return Drop();
    return Finish();
  }

  bool Wait(int events, int64_t milliseconds) const {
    pollfd socket{PQsocket(link_.get()), static_cast<int16_t>(events), 0};
    return poll(&socket, 1, static_cast<int>(milliseconds)) != 0;
  }

  // Sends what is waiting, and reads until a result is there.
  absl::StatusOr<Result> Next() {
    constexpr std::chrono::seconds kGrace(2);  // For the server's own error about the time.
    while (PQisBusy(link_.get()) != 0) {
      const int unsent = PQflush(link_.get());
      if (unsent < 0) return Drop();
      if (PQisBusy(link_.get()) == 0) break;
      if (!Wait(unsent == 0 ? POLLIN : POLLIN | POLLOUT, (timeout_ + kGrace).count()))
        return Drop("it does not answer");
      if (PQconsumeInput(link_.get()) == 0) return Drop();
    }
    if (PQstatus(link_.get()) != CONNECTION_OK) return Drop();
    return Result(PQgetResult(link_.get()), PQclear);
  }

  // Ends the pipeline, and gives its rows or its first error.
  absl::StatusOr<Rows> Finish() {
    if (PQpipelineSync(link_.get()) == 0) return Drop();
    Rows rows;
    absl::Status status;
    while (true) {
      ABSL_ASSIGN_OR_RETURN(const Result result, Next());
      if (result == nullptr) continue;
      const ExecStatusType kind = PQresultStatus(result.get());
      if (kind == PGRES_PIPELINE_SYNC)
        return status.ok() ? absl::StatusOr<Rows>(std::move(rows)) : status;
      if (kind == PGRES_FATAL_ERROR) {
        // The detail of an error can quote a player's data.
        const char* brief = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
        status.Update(Error(brief == nullptr ? PQresultErrorMessage(result.get()) : brief));
      }
      for (int row = 0; row < PQntuples(result.get()); ++row) {
        Row& cells = rows.emplace_back();
        for (int column = 0; column < PQnfields(result.get()); ++column)
          cells.push_back(CellAt(*result, row, column));
      }
    }
  }

  const Settings settings_;
  const std::chrono::milliseconds timeout_;
  std::unique_ptr<PGconn, decltype(&PQfinish)> link_{nullptr, PQfinish};
  absl::Status refusal_;
  Steady::time_point paused_until_;
};

// libpq's own idea of the system's authorities is the folder that its OpenSSL was built for.
std::string SystemAuthorities() {
  std::error_code ignored;
  for (const char* bundle :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"}) {
    if (std::filesystem::exists(bundle, ignored)) return bundle;
  }
  return "system";
}

}  // namespace

// What comes before the URL is a default, and what comes after wins over it.
absl::StatusOr<std::unique_ptr<Connection>> OpenPostgres(const ConnectionOptions& options) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
      PQconninfoParse(options.url.c_str(), nullptr), PQconninfoFree);
  if (parsed == nullptr)
    return absl::InvalidArgumentError(
        "is not a URL that PostgreSQL takes; escape any of @ / ? # % in a password, or give that "
        "apart");
  bool has_mode = false;
  for (const PQconninfoOption* option = parsed.get(); option->keyword != nullptr; ++option)
    has_mode |= std::string_view(option->keyword) == "sslmode" && option->val != nullptr &&
                std::string_view(option->val) != "verify-full";
  return std::make_unique<Postgres>(Settings{{"application_name", "arbiter"},
                                             {"connect_timeout", "5"},
                                             {"target_session_attrs", "read-write"},
                                             {"sslmode", "verify-full"},
                                             {"sslrootcert", has_mode ? "" : SystemAuthorities()},
                                             {"dbname", options.url},
                                             {"sslrootcert", options.authority_file},
                                             {"password", options.password},
                                             {"client_encoding", "UTF8"}},
                                    options.timeout);
}

}  // namespace arbiter::sql
