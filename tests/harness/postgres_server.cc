#include "tests/harness/postgres_server.h"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "services/history/sql/drivers/open.h"
#include "services/runtime/posix/loopback.h"

namespace arbiter::test {
namespace {

// PostgreSQL refuses to run as root, so root shows it another number.
std::vector<std::string> NotAsRoot(std::vector<std::string> command) {
  if (geteuid() == 0)
    command.insert(command.begin(), {"unshare", "--map-user=65534", "--map-group=65534"});
  return command;
}

}  // namespace

PostgresServer::PostgresServer(const std::map<std::string, std::string>& tls)
    : port_(*FindFreePort()), has_tls_(!tls.empty()) {
  WriteFile(folder_ / "password", kPassword);
  OutputOf(NotAsRoot({Program("initdb"), "--pgdata=data", "--username=arbiter", "--pwfile=password",
                      "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"}),
           folder_);
  for (const auto& [name, text] : tls) {
    WriteFile(folder_ / "data" / name, text);
    std::filesystem::permissions(folder_ / "data" / name, std::filesystem::perms::owner_read);
  }
  Start();
}

std::string PostgresServer::Program(std::string_view name) {
  return absl::StrCat(Variable("ARBITER_POSTGRES_ENV"), "/bin/", name);
}

std::string PostgresServer::url(std::string_view database) const {
  return absl::StrCat(
      "postgres://arbiter:", absl::StrReplaceAll(kPassword, {{"@", "%40"}, {"/", "%2F"}}),
      "@127.0.0.1:", port_, "/", database, "?sslmode=disable");
}

std::string PostgresServer::NewDatabase() {
  const std::string name = absl::StrCat("test", ++databases_);
  RunSql(url(), "CREATE DATABASE " + name);
  return url(name);
}

void PostgresServer::Start() {
  std::vector<std::string> command = {Program("postgres"),
                                      "-D",
                                      "data",
                                      "--listen_addresses=127.0.0.1",
                                      absl::StrCat("--port=", port_),
                                      "--unix_socket_directories=",
                                      "--dynamic_shared_memory_type=mmap"};
  if (has_tls_)
    command.insert(command.end(),
                   {"--ssl=on", "--ssl_cert_file=tls.crt", "--ssl_key_file=tls.key"});
  process_ = std::make_unique<Process>(NotAsRoot(command), folder_);
  process_->Await("ready to accept connections");
}

void PostgresServer::Kill() { process_->Stop(SIGQUIT); }

sql::Rows RunSql(const std::string& url, const std::string& statement, const sql::Row& parameters) {
  const absl::StatusOr<sql::Rows> rows =
      sql::Open({.url = url, .timeout = std::chrono::minutes(10)})
          .value()
          ->Query(statement, parameters);
  CHECK_OK(rows) << statement;
  return *rows;
}

}  // namespace arbiter::test
