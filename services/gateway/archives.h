// Exports and imports: a resolver copies the state, and here it is joined with its pack.

#ifndef ARBITER_SERVICES_GATEWAY_ARCHIVES_H_
#define ARBITER_SERVICES_GATEWAY_ARCHIVES_H_

#include <string>

#include "arbiter/v1/service.pb.h"
#include "services/gateway/environment.h"
#include "services/gateway/router.h"

namespace arbiter::gateway {

void Export(Environment& env, Router& router, const v1::ExportRequest& request,
            Callback<absl::StatusOr<v1::ExportResponse>> done);

// It publishes the archive's pack, under no name.
void Import(Environment& env, Router& router, const v1::ImportRequest& request,
            const std::string& request_id, Callback<absl::StatusOr<v1::ImportResponse>> done);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_ARCHIVES_H_
