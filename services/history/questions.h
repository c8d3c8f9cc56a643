// Answers the API's questions from the tables. Each request must have its page size. A page token
// or a cursor that came from elsewhere is INVALID_ARGUMENT.

#ifndef ARBITER_SERVICES_HISTORY_QUESTIONS_H_
#define ARBITER_SERVICES_HISTORY_QUESTIONS_H_

#include "absl/status/statusor.h"
#include "arbiter/v1/history.pb.h"
#include "services/history/sql/connection.h"

namespace arbiter::history {

absl::StatusOr<v1::ListEntriesResponse> Answer(sql::Connection& db,
                                               const v1::ListEntriesRequest& request);
absl::StatusOr<v1::ReadEntriesResponse> Answer(sql::Connection& db,
                                               const v1::ReadEntriesRequest& request);
absl::StatusOr<v1::ListHoldersResponse> Answer(sql::Connection& db,
                                               const v1::ListHoldersRequest& request);
absl::StatusOr<v1::GetRankingResponse> Answer(sql::Connection& db,
                                              const v1::GetRankingRequest& request);
absl::StatusOr<v1::ListCharactersResponse> Answer(sql::Connection& db,
                                                  const v1::ListCharactersRequest& request);
absl::StatusOr<v1::ListSavesResponse> Answer(sql::Connection& db,
                                             const v1::ListSavesRequest& request);

// From the columns id, at_us, world and reason.
v1::Save ToSave(const sql::Row& row);

}  // namespace arbiter::history

#endif  // ARBITER_SERVICES_HISTORY_QUESTIONS_H_
