// The console's own files, under /console/. They hold no data: the page asks the API, with a token.

#ifndef ARBITER_SERVICES_GATEWAY_EDGE_CONSOLE_PAGES_H_
#define ARBITER_SERVICES_GATEWAY_EDGE_CONSOLE_PAGES_H_

#include <string>

#include "absl/container/flat_hash_map.h"
#include "services/runtime/http/http_server.h"

namespace arbiter::gateway {

// Each file's content, by its path within the console's folder.
using ConsoleFiles = absl::flat_hash_map<std::string, std::string>;

// Serves the console's paths, and passes the rest to `api`. The console's own requests reach `api`
// with no origin, so they do not count as cross-origin.
HttpServer::Route WithConsole(ConsoleFiles files, HttpServer::Route api);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_EDGE_CONSOLE_PAGES_H_
