// What operators and Kubernetes ask over HTTP: /metrics, /healthz and /readyz.

#ifndef ARBITER_SERVICES_RUNTIME_HTTP_STATUS_PAGES_H_
#define ARBITER_SERVICES_RUNTIME_HTTP_STATUS_PAGES_H_

#include <functional>

#include "absl/status/status.h"
#include "services/runtime/http/http_server.h"
#include "services/runtime/posix/prometheus_registry.h"

namespace arbiter {

// The pages are served from the event loop, so /healthz shows that the loop is running. `readiness`
// runs there too.
HttpServer::Route StatusPages(PrometheusRegistry& registry,
                              std::function<absl::Status()> readiness);

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_HTTP_STATUS_PAGES_H_
