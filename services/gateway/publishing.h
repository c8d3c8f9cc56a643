// Checks a pack and stores it.

#ifndef ARBITER_SERVICES_GATEWAY_PUBLISHING_H_
#define ARBITER_SERVICES_GATEWAY_PUBLISHING_H_

#include <string>

#include "absl/status/statusor.h"
#include "arbiter/v1/service.pb.h"
#include "services/gateway/environment.h"

namespace arbiter::gateway {

// Gives the pack's ID. A faulty pack gives INVALID_ARGUMENT with an error a line, and nothing is
// stored.
void Publish(Environment& env, const v1::PublishPackRequest& request,
             Callback<absl::StatusOr<std::string>> done);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_PUBLISHING_H_
