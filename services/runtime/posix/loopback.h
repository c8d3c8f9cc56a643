// Ports on 127.0.0.1.

#ifndef ARBITER_SERVICES_RUNTIME_POSIX_LOOPBACK_H_
#define ARBITER_SERVICES_RUNTIME_POSIX_LOOPBACK_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "services/runtime/posix/host_port.h"

namespace arbiter {

inline HostPort Loopback(int port) { return {"127.0.0.1", static_cast<uint16_t>(port)}; }

// Returns a port that was free a moment ago.
absl::StatusOr<uint16_t> FindFreePort();

bool IsListening(uint16_t port);

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_POSIX_LOOPBACK_H_
