#include "services/runtime/http/status_pages.h"

#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "services/runtime/posix/process_metrics.h"

namespace arbiter {
namespace {

HttpResponse Text(int status, std::string body) {
  return {status, {{"content-type", "text/plain; version=0.0.4; charset=utf-8"}}, std::move(body)};
}

}  // namespace

HttpServer::Route StatusPages(PrometheusRegistry& registry,
                              std::function<absl::Status()> readiness) {
  return [&registry, readiness = std::move(readiness),
          process = std::make_shared<ProcessMetrics>(registry)](const HttpRequest& request,
                                                                HttpExchange& exchange) {
    if (request.path == "/metrics") {
      process->Refresh();
      exchange.Respond(Text(200, registry.Scrape()));
    } else if (request.path != "/healthz" && request.path != "/readyz") {
      exchange.Respond(Text(404, "try /metrics, /healthz or /readyz\n"));
    } else if (const absl::Status ready =
                   request.path == "/readyz" ? readiness() : absl::OkStatus();
               ready.ok()) {
      exchange.Respond(Text(200, "ok\n"));
    } else {
      exchange.Respond(Text(503, absl::StrCat(ready.message(), "\n")));
    }
    return nullptr;
  };
}

}  // namespace arbiter
