// The form of an interest, whether it comes in a request or in a token.

#ifndef ARBITER_PROTOCOL_INTEREST_H_
#define ARBITER_PROTOCOL_INTEREST_H_

#include "absl/status/status.h"
#include "arbiter/v1/service.pb.h"

namespace arbiter {

// An error is INVALID_ARGUMENT, and starts with "interest".
absl::Status CheckInterest(const v1::Interest& interest);

}  // namespace arbiter

#endif  // ARBITER_PROTOCOL_INTEREST_H_
