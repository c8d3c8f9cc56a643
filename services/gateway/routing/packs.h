// Publishes packs, and finds and reads them again.

#ifndef ARBITER_SERVICES_GATEWAY_ROUTING_PACKS_H_
#define ARBITER_SERVICES_GATEWAY_ROUTING_PACKS_H_

#include <string>

#include "arbiter/v1/service.pb.h"
#include "services/gateway/core/environment.h"

namespace arbiter::gateway {

// `done` gets the pack's ID. An invalid pack gives INVALID_ARGUMENT with one error per line, and
// nothing is stored.
void Publish(Environment& env, const v1::PublishPackRequest& request,
             Callback<absl::StatusOr<std::string>> done);

// Like Publish, for the pack in an export, which an earlier release may have accepted.
void PublishExported(Environment& env, const v1::PublishPackRequest& request,
                     Callback<absl::StatusOr<std::string>> done);

// `done` gets the pack's ID. Each function gives NOT_FOUND if no pack has that ID or name.
void FindPack(Environment& env, const std::string& id_or_name,
              Callback<absl::StatusOr<std::string>> done);
void ReadPack(Environment& env, const std::string& id_or_name,
              Callback<absl::StatusOr<v1::GetPackResponse>> done);

void ReadOutlinedPack(Environment& env, const std::string& id_or_name,
                      Callback<absl::StatusOr<v1::GetPackResponse>> done);

void ComparePacks(Environment& env, const v1::DiffPacksRequest& request,
                  Callback<absl::StatusOr<v1::DiffPacksResponse>> done);

void ListPacks(Environment& env, size_t skip, size_t limit,
               Callback<absl::StatusOr<v1::ListPacksResponse>> done);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_ROUTING_PACKS_H_
