// The API of service.proto, apart from any transport: who may call what, which requests are well
// formed, and where each goes.
//
// Everything, construction included, happens on the environment's executor. A reply may come at
// once.

#ifndef ARBITER_SERVICES_GATEWAY_CALLS_GATEWAY_H_
#define ARBITER_SERVICES_GATEWAY_CALLS_GATEWAY_H_

#include <algorithm>
#include <concepts>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "arbiter/v1/service.pb.h"
#include "services/auth/caller.h"
#include "services/gateway/calls/admission.h"
#include "services/gateway/calls/bans.h"
#include "services/gateway/calls/call_report.h"
#include "services/gateway/calls/command_operation.h"
#include "services/gateway/calls/rate_limiter.h"
#include "services/gateway/core/environment.h"
#include "services/gateway/routing/characters.h"
#include "services/gateway/routing/move_coordinator.h"
#include "services/gateway/routing/router.h"
#include "services/gateway/support/admin_actions.h"
#include "services/gateway/watch/feeds.h"
#include "services/gateway/watch/redactor.h"
#include "services/gateway/watch/watch.h"
#include "services/runtime/then.h"

namespace arbiter::gateway {

// Calls that hold a whole pack or world in memory, or queue for the worker.
template <typename Request>
concept Bulky =
    std::same_as<Request, v1::PublishPackRequest> || std::same_as<Request, v1::GetPackRequest> ||
    std::same_as<Request, v1::DiffPacksRequest> || std::same_as<Request, v1::ImportRequest> ||
    std::same_as<Request, v1::ExportRequest>;
inline constexpr int kMaxBulkyCalls = 32;

class Gateway {
 public:
  template <typename Response>
  using Reply = Callback<absl::StatusOr<Response>>;

  explicit Gateway(Environment env)
      : env_(std::move(env)),
        router_(env_),
        moves_(env_, router_),
        feeds_(env_, router_),
        rate_limiter_(env_),
        bans_(env_) {}

  absl::Status readiness() const {
    return env_.store.status().ok() ? bans_.status() : env_.store.status();
  }
  bool has_been_ready() const { return bans_.status().ok(); }
  const Environment& environment() const { return env_; }
  RateLimiter& rate_limiter() { return rate_limiter_; }
  Bans& bans() { return bans_; }
  Router& router() { return router_; }

  // Charges a request against the caller's rate. A player also pays for its size. A banned
  // subject can make no request, and nor can a server make one in its name.
  template <typename Request>
  absl::Status Charge(const auth::Caller& caller, const Request& request) {
    ABSL_RETURN_IF_ERROR(RequireNoBan(caller));
    if constexpr (requires { request.as_player(); })
      ABSL_RETURN_IF_ERROR(bans_.Check(auth::Role::kPlayer, request.as_player()));
    const size_t bytes = caller.role == auth::Role::kPlayer ? request.ByteSizeLong() : 0;
    return rate_limiter_.Charge(caller, std::max(CostOf(request), RateLimiter::CostOfBytes(bytes)));
  }

  // The entry point for every unary call. `deadline` is on the
  // environment's clock.
  template <typename Request, typename Response>
  void Call(const auth::Caller& caller, const Request& request, Reply<Response> reply,
            Micros deadline = Micros::max()) {
    if (absl::Status charged = Charge(caller, request); !charged.ok()) {
      std::move(reply)(std::move(charged));
      return;
    }
    RequestId id = 0;
    if constexpr (Change<Request>) id = RequestIdOf(caller, request);
    Reply<Response> reported = [report = CallReport(env_, caller, request, id),
                                is_player = caller.role == auth::Role::kPlayer,
                                reply =
                                    std::move(reply)](absl::StatusOr<Response> response) mutable {
      report.Finish(response);
      if (is_player && !response.ok()) response = WithRedactedMessage(response.status());
      if constexpr (requires { response->outcome(); }) {
        if (is_player && response.ok()) RedactMessage(*response->mutable_outcome());
      }
      std::move(reply)(std::move(response));
    };
    absl::Status admitted = Admit(caller, request);
    if constexpr (Bulky<Request>) {
      if (admitted.ok()) admitted = CountAsBulky(reported);
    }
    if constexpr (requires { EntryFor(request); }) {
      if (admitted.ok() && env_.database != nullptr)
        RecordOnSuccess(EntryFor(request), {caller, id}, reported);
    }
    if (!admitted.ok()) {
      std::move(reported)(std::move(admitted));
    } else {
      Serve(request, {caller, id, deadline}, std::move(reported));
    }
  }

  // The watch lasts while the caller holds `watch`.
  absl::Status StartWatch(const auth::Caller& caller, const v1::WatchRequest& request,
                          const std::shared_ptr<Watch>& watch);

 private:
  struct Origin {
    const auth::Caller& caller;
    RequestId request_id;  // Set for a request that changes something.
    Micros deadline;

    std::string_view player() const {
      return caller.role == auth::Role::kPlayer ? caller.subject : std::string_view();
    }
  };

  template <typename Response>
  absl::Status CountAsBulky(Reply<Response>& reply) {
    if (bulky_calls_ >= kMaxBulkyCalls) return TooManyBulkyCalls();
    ++bulky_calls_;
    reply = [this, reply = std::move(reply)](absl::StatusOr<Response> response) mutable {
      --bulky_calls_;
      std::move(reply)(std::move(response));
    };
    return absl::OkStatus();
  }
  // The reply waits for the entry, so every action that is acknowledged has one.
  template <typename Response>
  void RecordOnSuccess(v1::Entry entry, const Origin& origin, Reply<Response>& reply) {
    entry.set_request_id(FormatRequestId(origin.request_id));
    entry.set_caller(NameInHistory(env_, origin.caller));
    reply = Then<Response>(std::move(reply), [this, entry = std::move(entry)](
                                                 Response response, Reply<Response> answer) {
      RecordAction(env_, entry,
                   [response = std::move(response),
                    answer = std::move(answer)](const absl::Status& recorded) mutable {
                     std::move(answer)(recorded.ok() ? absl::StatusOr<Response>(std::move(response))
                                                     : recorded);
                   });
    });
  }

  // An operation with the request's ID and its caller.
  internal::Operation OperationFor(const Origin& origin) const;
  // Answers from the database. With `fresh`, it first waits for the recorder.
  template <typename Request, typename Response>
  void Ask(Request request, bool fresh, Reply<Response> reply);

  absl::Status TooManyBulkyCalls() const;
  absl::Status RequireNoBan(const auth::Caller& caller) const;

  // The rate limit cost, in requests.
  static double CostOf(const v1::ExecuteRequest& request) {
    return std::max(request.command().atomic().commands_size(), 1);
  }
  static double CostOf(const google::protobuf::Message&) { return 1; }

  RequestId RequestIdOf(const auth::Caller& caller, const v1::ExecuteRequest& request) const;
  RequestId RequestIdOf(const auth::Caller& caller,
                        const v1::CreateCharacterRequest& request) const;
  RequestId RequestIdOf(const auth::Caller& caller, const google::protobuf::Message& request) const;

  void Serve(const v1::PublishPackRequest& request, const Origin& origin,
             Reply<v1::PublishPackResponse> reply);
  void Serve(const v1::CreateWorldRequest& request, const Origin& origin,
             Reply<v1::CreateWorldResponse> reply);
  void Serve(const v1::ListPacksRequest& request, const Origin& origin,
             Reply<v1::ListPacksResponse> reply);
  void Serve(const v1::GetPackRequest& request, const Origin& origin,
             Reply<v1::GetPackResponse> reply);
  void Serve(const v1::UpgradeWorldRequest& request, const Origin& origin,
             Reply<v1::UpgradeWorldResponse> reply);
  void Serve(const v1::ExportRequest& request, const Origin& origin,
             Reply<v1::ExportResponse> reply);
  void Serve(const v1::ImportRequest& request, const Origin& origin,
             Reply<v1::ImportResponse> reply);
  void Serve(const v1::LocateEntityRequest& request, const Origin& origin,
             Reply<v1::LocateEntityResponse> reply);
  void Serve(const v1::GetWorldRequest& request, const Origin& origin,
             Reply<v1::GetWorldResponse> reply);
  void Serve(const v1::ListWorldsRequest& request, const Origin& origin,
             Reply<v1::ListWorldsResponse> reply);
  void Serve(const v1::DeleteWorldRequest& request, const Origin& origin,
             Reply<v1::DeleteWorldResponse> reply);
  void Serve(const v1::GetEntityRequest& request, const Origin& origin,
             Reply<v1::GetEntityResponse> reply);
  void Serve(const v1::ListEntitiesRequest& request, const Origin& origin,
             Reply<v1::ListEntitiesResponse> reply);
  void Serve(const v1::ExplainAttributeRequest& request, const Origin& origin,
             Reply<v1::ExplainAttributeResponse> reply);
  void Serve(const v1::CanActivateRequest& request, const Origin& origin,
             Reply<v1::CanActivateResponse> reply);
  void Serve(const v1::EvaluateRequest& request, const Origin& origin,
             Reply<v1::EvaluateResponse> reply);
  void Serve(const v1::ExecuteRequest& request, const Origin& origin,
             Reply<v1::ExecuteResponse> reply);
  void Serve(const v1::GetRequestRequest& request, const Origin& origin,
             Reply<v1::GetRequestResponse> reply);
  void Serve(const v1::GetForecastRequest& request, const Origin& origin,
             Reply<v1::GetForecastResponse> reply);
  void Serve(const v1::GetCatalogueRequest& request, const Origin& origin,
             Reply<v1::GetCatalogueResponse> reply);
  void Serve(const v1::GetTooltipsRequest& request, const Origin& origin,
             Reply<v1::GetTooltipsResponse> reply);
  void Serve(const v1::CreateCharacterRequest& request, const Origin& origin,
             Reply<v1::CreateCharacterResponse> reply);
  void Serve(const v1::GetCharacterRequest& request, const Origin& origin,
             Reply<v1::GetCharacterResponse> reply);
  void Serve(const v1::BanSubjectRequest& request, const Origin& origin,
             Reply<v1::BanSubjectResponse> reply);
  void Serve(const v1::UnbanSubjectRequest& request, const Origin& origin,
             Reply<v1::UnbanSubjectResponse> reply);
  void Serve(const v1::ListBansRequest& request, const Origin& origin,
             Reply<v1::ListBansResponse> reply);
  void Serve(const v1::ListEntriesRequest& request, const Origin& origin,
             Reply<v1::ListEntriesResponse> reply);
  void Serve(const v1::ReadEntriesRequest& request, const Origin& origin,
             Reply<v1::ReadEntriesResponse> reply);
  void Serve(const v1::ListHoldersRequest& request, const Origin& origin,
             Reply<v1::ListHoldersResponse> reply);
  void Serve(const v1::GetRankingRequest& request, const Origin& origin,
             Reply<v1::GetRankingResponse> reply);
  void Serve(const v1::ListSavesRequest& request, const Origin& origin,
             Reply<v1::ListSavesResponse> reply);
  void Serve(const v1::RestoreCharacterRequest& request, const Origin& origin,
             Reply<v1::RestoreCharacterResponse> reply);
  void Serve(const v1::EraseSubjectRequest& request, const Origin& origin,
             Reply<v1::EraseSubjectResponse> reply);
  void Serve(const v1::DiffPacksRequest& request, const Origin& origin,
             Reply<v1::DiffPacksResponse> reply);
  void Serve(const v1::ListBusyWorldsRequest& request, const Origin& origin,
             Reply<v1::ListBusyWorldsResponse> reply);
  void Serve(const v1::ListCharactersRequest& request, const Origin& origin,
             Reply<v1::ListCharactersResponse> reply);
  void Serve(const v1::ExecuteBatchesRequest& request, const Origin& origin,
             Reply<v1::ExecuteBatchesResponse> reply);

  // Sends a command to one world.
  void Submit(const std::string& world, const v1::ExecuteRequest& request, Operations operation,
              OnResult done);
  // Like SendToCharacter, but only to a world that the caller's token covers.
  void ToCharacter(const std::string& character, const Origin& origin, Attempt attempt,
                   OnResult done);

  // Wraps the reply to a move, so that the reply waits briefly for the move to settle.
  Reply<v1::ExecuteResponse> AfterMove(const std::string& source, Reply<v1::ExecuteResponse> reply);

  // Sends `operation` to the world's resolver, and has `fill` make the response from its result.
  template <typename Response, typename Fill>
  void Forward(const std::string& world, Micros deadline, const internal::Operation& operation,
               Reply<Response> reply, Fill fill);

  Environment env_;
  Router router_;
  MoveCoordinator moves_;
  Feeds feeds_;
  RateLimiter rate_limiter_;
  Bans bans_;
  int bulky_calls_ = 0;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CALLS_GATEWAY_H_
