// Sends the services' log to standard error, with the output of libraries such as gRPC.

#ifndef ARBITER_SERVICES_RUNTIME_POSIX_STDERR_LOG_H_
#define ARBITER_SERVICES_RUNTIME_POSIX_STDERR_LOG_H_

#include <cstdint>

#include "services/runtime/log.h"

namespace arbiter::logging {

// Call it once, before any other thread starts.
void Start(const Options& options);
// Waits a moment for the last lines to go out.
void Flush();
uint64_t DroppedLines();

}  // namespace arbiter::logging

#endif  // ARBITER_SERVICES_RUNTIME_POSIX_STDERR_LOG_H_
