// What operators learn of one request: its metrics, and its line in the log.
//
// A change that an admin or support requests is always logged, whatever its outcome. A request that
// is denied or cannot be served is logged too, with a rate limit. The rest are logged at the debug
// level.

#ifndef ARBITER_SERVICES_GATEWAY_CALLS_CALL_REPORT_H_
#define ARBITER_SERVICES_GATEWAY_CALLS_CALL_REPORT_H_

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/strip.h"
#include "arbiter/v1/service.pb.h"
#include "protocol/request_id.h"
#include "services/auth/caller.h"
#include "services/gateway/core/environment.h"

namespace arbiter::gateway {

// The requests that change something. Each has a request ID.
template <typename Request>
concept Change =
    std::is_same_v<Request, v1::ExecuteRequest> ||
    std::is_same_v<Request, v1::CreateWorldRequest> ||
    std::is_same_v<Request, v1::CreateCharacterRequest> ||
    std::is_same_v<Request, v1::BanSubjectRequest> ||
    std::is_same_v<Request, v1::UnbanSubjectRequest> ||
    std::is_same_v<Request, v1::DeleteWorldRequest> ||
    std::is_same_v<Request, v1::UpgradeWorldRequest> ||
    std::is_same_v<Request, v1::RestoreCharacterRequest> ||
    std::is_same_v<Request, v1::EraseSubjectRequest> ||
    std::is_same_v<Request, v1::ImportRequest> || std::is_same_v<Request, v1::PublishPackRequest>;

class CallReport {
 public:
  template <typename Request>
  CallReport(const Environment& env, const auth::Caller& caller, const Request& request,
             RequestId request_id = 0)
      : env_(env),
        started_at_(env.clock.Now()),
        method_(absl::StripSuffix(Request::descriptor()->name(), "Request")),
        caller_(caller),
        audited_(Change<Request> && auth::IsStaff(caller.role)),
        request_id_(request_id) {
    if constexpr (requires { request.world(); }) world_ = request.world();
    if constexpr (requires { request.pack(); }) pack_ = request.pack();
    if constexpr (requires { request.name(); }) pack_ = request.name();
    if constexpr (requires { request.character(); }) about_ = request.character();
    if constexpr (requires { request.spawn(); }) about_ = request.spawn().entity();
    if constexpr (requires { request.server(); }) about_ = request.subject();
    if constexpr (requires { request.command(); }) command_ = request.command().kind_case();
  }

  // For a server's command within a batch.
  CallReport(const Environment& env, auth::Caller caller, std::string world,
             v1::Command::KindCase command, RequestId request_id, Micros started_at)
      : env_(env),
        started_at_(started_at),
        method_("Execute"),
        caller_(std::move(caller)),
        audited_(false),
        request_id_(request_id),
        world_(std::move(world)),
        command_(command) {}

  template <typename Response>
  void Finish(const absl::StatusOr<Response>& response) const {
    Details details;
    if (response.ok()) {
      if constexpr (requires { response->outcome(); }) details.outcome = &response->outcome();
      if constexpr (requires { response->pack_id(); }) details.pack_id = response->pack_id();
    }
    Finish(response.status(), details);
  }
  void Finish(const absl::Status& status) const { Finish(status, Details()); }

 private:
  struct Details {
    const v1::Outcome* outcome = nullptr;
    std::string_view pack_id;
  };

  void Finish(const absl::Status& status, const Details& details) const;

  const Environment& env_;
  Micros started_at_;
  std::string_view method_;
  auth::Caller caller_;
  bool audited_;
  RequestId request_id_;
  std::string world_;
  std::string pack_;
  std::string about_;  // A character, or the subject of a ban.
  v1::Command::KindCase command_ = v1::Command::KIND_NOT_SET;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CALLS_CALL_REPORT_H_
