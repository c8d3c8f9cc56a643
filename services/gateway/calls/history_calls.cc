// The gateway's calls that need the database.

#include <utility>

#include "services/gateway/calls/gateway.h"
#include "services/gateway/support/catching_up.h"
#include "services/gateway/support/erasure.h"
#include "services/gateway/support/restore.h"
#include "services/history/questions.h"

namespace arbiter::gateway {
namespace {

absl::Status NoDatabase() {
  return absl::FailedPreconditionError(
      "this call needs the history, and the gateway was given no --database");
}

}  // namespace

template <typename Request, typename Response>
void Gateway::Ask(Request request, bool fresh, Reply<Response> reply) {
  if (env_.database == nullptr) {
    std::move(reply)(NoDatabase());
    return;
  }
  if (request.page_size() == 0) request.set_page_size(kDefaultPageSize);
  auto ask = [this, request = std::move(request),
              reply = std::move(reply)](const absl::Status& caught_up) mutable {
    env_.database->Run<Response>(
        [request = std::move(request), caught_up](sql::Connection& db) {
          absl::StatusOr<Response> response = history::Answer(db, request);
          if constexpr (requires { response->behind(); }) {
            if (response.ok()) response->set_behind(!caught_up.ok());
          }
          return response;
        },
        std::move(reply));
  };
  fresh ? AwaitRecorder(env_, std::move(ask)) : ask(absl::OkStatus());
}

void Gateway::Serve(const v1::ListEntriesRequest& request, const Origin&,
                    Reply<v1::ListEntriesResponse> reply) {
  Ask(request, request.fresh(), std::move(reply));
}

void Gateway::Serve(const v1::ReadEntriesRequest& request, const Origin&,
                    Reply<v1::ReadEntriesResponse> reply) {
  Ask(request, /*fresh=*/false, std::move(reply));
}

void Gateway::Serve(const v1::ListHoldersRequest& request, const Origin&,
                    Reply<v1::ListHoldersResponse> reply) {
  Ask(request, request.fresh(), std::move(reply));
}

void Gateway::Serve(const v1::GetRankingRequest& request, const Origin&,
                    Reply<v1::GetRankingResponse> reply) {
  Ask(request, request.fresh(), std::move(reply));
}

void Gateway::Serve(const v1::ListCharactersRequest& request, const Origin&,
                    Reply<v1::ListCharactersResponse> reply) {
  Ask(request, request.fresh(), std::move(reply));
}

void Gateway::Serve(const v1::ListSavesRequest& request, const Origin&,
                    Reply<v1::ListSavesResponse> reply) {
  Ask(request, /*fresh=*/request.page_token().empty(), std::move(reply));
}

void Gateway::Serve(const v1::RestoreCharacterRequest& request, const Origin& origin,
                    Reply<v1::RestoreCharacterResponse> reply) {
  if (env_.database == nullptr) {
    std::move(reply)(NoDatabase());
  } else {
    RestoreCharacter({env_, router_, moves_, NameInHistory(env_, origin.caller)}, request,
                     origin.request_id, std::move(reply));
  }
}

void Gateway::Serve(const v1::EraseSubjectRequest& request, const Origin& origin,
                    Reply<v1::EraseSubjectResponse> reply) {
  if (env_.database == nullptr) {
    std::move(reply)(NoDatabase());
  } else {
    EraseSubject({env_, router_, moves_, NameInHistory(env_, origin.caller)}, request,
                 std::move(reply));
  }
}

}  // namespace arbiter::gateway
