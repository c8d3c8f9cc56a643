// The web pages that may call the gateway from a browser.

#ifndef ARBITER_SERVICES_GATEWAY_EDGE_ORIGINS_H_
#define ARBITER_SERVICES_GATEWAY_EDGE_ORIGINS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace arbiter::gateway {

// Reads a list such as "https://game.example, http://localhost:*". `*` alone is any origin.
absl::StatusOr<std::vector<std::string>> ParseOrigins(std::string_view list);

bool IsAllowed(const std::vector<std::string>& patterns, std::string_view origin);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_EDGE_ORIGINS_H_
