// How large a caller's message may be, and how long it may take to arrive.

#ifndef ARBITER_SERVICES_GATEWAY_SESSION_MESSAGE_LIMITS_H_
#define ARBITER_SERVICES_GATEWAY_SESSION_MESSAGE_LIMITS_H_

#include <chrono>
#include <cstddef>

#include "services/auth/caller.h"
#include "services/gateway/calls/admission.h"

namespace arbiter::gateway {

// The time allowed to transfer the largest request or reply. The web port allows the same.
inline constexpr std::chrono::seconds kLongestTransfer(75);

// `caller` is null if no token has been shown yet.
inline size_t MaxMessageBytes(const auth::Caller* caller) {
  return caller == nullptr || caller->role == auth::Role::kPlayer ? kMaxPlayerMessageBytes
                                                                  : kMaxMessageBytes;
}

// How long a caller has to send a call's single request, counted from the call's headers.
inline std::chrono::seconds TimeToSend(const auth::Caller& caller) {
  return caller.role == auth::Role::kPlayer ? std::chrono::seconds(10) : kLongestTransfer;
}

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_SESSION_MESSAGE_LIMITS_H_
