// One error in its two forms: a status inside a service, and a message within a batch.

#ifndef ARBITER_PROTOCOL_ERRORS_H_
#define ARBITER_PROTOCOL_ERRORS_H_

#include <optional>

#include "absl/status/status.h"
#include "arbiter/v1/outcome.pb.h"
#include "common/micros.h"

namespace arbiter {

// Adds a hint of how long to wait before trying again.
absl::Status WithRetryHint(absl::Status status, Micros wait);
std::optional<std::chrono::milliseconds> RetryHint(const absl::Status& status);

// Whether an error is for operators to look into, rather than for whoever made the request.
bool IsServiceFault(absl::StatusCode code);

v1::Error ToError(const absl::Status& status);
absl::Status FromError(const v1::Error& error);

}  // namespace arbiter

#endif  // ARBITER_PROTOCOL_ERRORS_H_
