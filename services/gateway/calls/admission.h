// The checks that a call passes before any work is done for it: the caller's role and worlds, then
// the request's form. An error in the form is INVALID_ARGUMENT, and starts with the name of the
// field.

#ifndef ARBITER_SERVICES_GATEWAY_CALLS_ADMISSION_H_
#define ARBITER_SERVICES_GATEWAY_CALLS_ADMISSION_H_

#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"
#include "arbiter/v1/service.pb.h"
#include "services/auth/caller.h"

namespace arbiter::gateway {

inline constexpr uint32_t kDefaultPageSize = 100;
inline constexpr uint32_t kMaxPageSize = 1000;
inline constexpr int kMaxBatchCommands = 10'000;
inline constexpr int kMaxWatchedWorlds = 10'000;
inline constexpr int kMaxFormulas = 1000;
inline constexpr size_t kMaxCommandBytes = size_t{4} << 20U;
inline constexpr size_t kMaxMessageBytes = size_t{32} << 20U;
inline constexpr size_t kMaxPlayerMessageBytes = size_t{64} << 10U;
inline constexpr int kMaxPlayerWorlds = 4;  // The most worlds in one player's watch.

// Whether a watch needs its commits filtered, rather than passed on unchanged.
bool IsFiltered(const auth::Caller& caller, const v1::WatchRequest& request);

absl::Status Admit(const auth::Caller& caller, const v1::PublishPackRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::CreateWorldRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ListPacksRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::GetPackRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::UpgradeWorldRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ExportRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ImportRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::LocateEntityRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::GetWorldRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ListWorldsRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::DeleteWorldRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::GetEntityRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ListEntitiesRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::EvaluateRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::CanActivateRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ExplainAttributeRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ExecuteRequest& request);
// Checks the batch as a whole. Each of its commands is then admitted separately.
absl::Status Admit(const auth::Caller& caller, const v1::ExecuteBatchesRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::GetRequestRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::GetForecastRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::GetCatalogueRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::GetTooltipsRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::CreateCharacterRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::GetCharacterRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::BanSubjectRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::UnbanSubjectRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ListBansRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ListEntriesRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ReadEntriesRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ListHoldersRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::GetRankingRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ListSavesRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::RestoreCharacterRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::EraseSubjectRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::DiffPacksRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ListBusyWorldsRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::ListCharactersRequest& request);
absl::Status Admit(const auth::Caller& caller, const v1::WatchRequest& request);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CALLS_ADMISSION_H_
