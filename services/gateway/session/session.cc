#include "services/gateway/session/session.h"

#include <algorithm>
#include <utility>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "protocol/errors.h"
#include "services/gateway/calls/plain_execute.h"
#include "services/gateway/session/message_limits.h"

namespace arbiter::gateway {
namespace {

using Request = v1::SessionRequest;
using Response = v1::SessionResponse;

constexpr auto kTimeToAuthenticate = std::chrono::seconds(10);
// Even a refusal costs work, so a player that keeps calling past the rate limit is disconnected.
constexpr int kMaxExcess = 1000;

std::string FixedInterestOf(const auth::Caller& caller) {
  return caller.interest == nullptr ? "" : "+" + caller.interest->SerializeAsString();
}

}  // namespace

Session::Session(Gateway& gateway, const auth::Authenticator& authenticator, Link& link,
                 std::string peer)
    : gateway_(gateway),
      link_(link),
      credential_(gateway, authenticator, std::move(peer),
                  [this](const absl::Status& why) { End(why, /*abruptly=*/true); }),
      backlog_(gateway.environment()) {}

void Session::Begin(std::string_view authorization, bool header_required) {
  if (header_required || !authorization.empty()) {
    if (const absl::Status accepted = Accept(authorization); !accepted.ok()) End(accepted);
    return;
  }
  gateway_.environment().executor.After(kTimeToAuthenticate, [weak = weak_from_this()] {
    if (const std::shared_ptr<Session> self = weak.lock();
        self != nullptr && self->credential_.caller() == nullptr)
      self->End(absl::UnauthenticatedError("send authenticate within 10 seconds"));
  });
}

absl::Status Session::Accept(std::string_view authorization) {
  const bool is_first = credential_.caller() == nullptr;
  ABSL_RETURN_IF_ERROR(credential_.Accept(authorization));
  if (!is_first) return absl::OkStatus();
  ABSL_RETURN_IF_ERROR(gateway_.rate_limiter().Hold(*credential_.caller(), weak_from_this()));
  counted_ = CountIn(gateway_.environment().metrics.sessions);
  return absl::OkStatus();
}

size_t Session::max_message_bytes() const { return MaxMessageBytes(credential_.caller()); }

absl::Status Session::TooLarge() const {
  return absl::InvalidArgumentError(
      absl::StrCat("the message is past the limit of ", max_message_bytes(), " bytes"));
}

void Session::OnRequest(const Request& request) {
  if (ended_ || finishing_) return;
  const uint32_t id = request.id();
  if (request.has_authenticate()) {
    Authenticate(id, request.authenticate());
    return;
  }
  if (credential_.caller() == nullptr) {
    End(absl::UnauthenticatedError(
        "send authenticate first, or the header \"authorization: Bearer TOKEN\""));
    return;
  }
  excess_ = std::max(excess_ - 1, 0);
  switch (id == 0 ? Request::KIND_NOT_SET : request.kind_case()) {
    case Request::kPublishPack:
      Call(id, request.publish_pack(), &Response::mutable_publish_pack);
      break;
    case Request::kCreateWorld:
      Call(id, request.create_world(), &Response::mutable_create_world);
      break;
    case Request::kListPacks:
      Call(id, request.list_packs(), &Response::mutable_list_packs);
      break;
    case Request::kGetPack:
      Call(id, request.get_pack(), &Response::mutable_get_pack);
      break;
    case Request::kUpgradeWorld:
      Call(id, request.upgrade_world(), &Response::mutable_upgrade_world);
      break;
    case Request::kExport:
      Call(id, request.export_(), &Response::mutable_export_);
      break;
    case Request::kImport:
      Call(id, request.import(), &Response::mutable_import);
      break;
    case Request::kLocateEntity:
      Call(id, request.locate_entity(), &Response::mutable_locate_entity);
      break;
    case Request::kGetWorld:
      Call(id, request.get_world(), &Response::mutable_get_world);
      break;
    case Request::kListWorlds:
      Call(id, request.list_worlds(), &Response::mutable_list_worlds);
      break;
    case Request::kDeleteWorld:
      Call(id, request.delete_world(), &Response::mutable_delete_world);
      break;
    case Request::kGetEntity:
      Call(id, request.get_entity(), &Response::mutable_get_entity);
      break;
    case Request::kListEntities:
      Call(id, request.list_entities(), &Response::mutable_list_entities);
      break;
    case Request::kEvaluate:
      Call(id, request.evaluate(), &Response::mutable_evaluate);
      break;
    case Request::kCanActivate:
      Call(id, request.can_activate(), &Response::mutable_can_activate);
      break;
    case Request::kExplainAttribute:
      Call(id, request.explain_attribute(), &Response::mutable_explain_attribute);
      break;
    case Request::kExecute:
      Execute(id, request.execute());
      break;
    case Request::kExecuteBatches:
      Call(id, request.execute_batches(), &Response::mutable_execute_batches);
      break;
    case Request::kGetRequest:
      Call(id, request.get_request(), &Response::mutable_get_request);
      break;
    case Request::kGetForecast:
      Call(id, request.get_forecast(), &Response::mutable_get_forecast);
      break;
    case Request::kGetCatalogue:
      Call(id, request.get_catalogue(), &Response::mutable_get_catalogue);
      break;
    case Request::kGetTooltips:
      Call(id, request.get_tooltips(), &Response::mutable_get_tooltips);
      break;
    case Request::kCreateCharacter:
      Call(id, request.create_character(), &Response::mutable_create_character);
      break;
    case Request::kGetCharacter:
      Call(id, request.get_character(), &Response::mutable_get_character);
      break;
    case Request::kBanSubject:
      Call(id, request.ban_subject(), &Response::mutable_ban_subject);
      break;
    case Request::kUnbanSubject:
      Call(id, request.unban_subject(), &Response::mutable_unban_subject);
      break;
    case Request::kListBans:
      Call(id, request.list_bans(), &Response::mutable_list_bans);
      break;
    case Request::kListEntries:
      Call(id, request.list_entries(), &Response::mutable_list_entries);
      break;
    case Request::kReadEntries:
      Call(id, request.read_entries(), &Response::mutable_read_entries);
      break;
    case Request::kListHolders:
      Call(id, request.list_holders(), &Response::mutable_list_holders);
      break;
    case Request::kGetRanking:
      Call(id, request.get_ranking(), &Response::mutable_get_ranking);
      break;
    case Request::kListSaves:
      Call(id, request.list_saves(), &Response::mutable_list_saves);
      break;
    case Request::kRestoreCharacter:
      Call(id, request.restore_character(), &Response::mutable_restore_character);
      break;
    case Request::kEraseSubject:
      Call(id, request.erase_subject(), &Response::mutable_erase_subject);
      break;
    case Request::kDiffPacks:
      Call(id, request.diff_packs(), &Response::mutable_diff_packs);
      break;
    case Request::kListBusyWorlds:
      Call(id, request.list_busy_worlds(), &Response::mutable_list_busy_worlds);
      break;
    case Request::kListCharacters:
      Call(id, request.list_characters(), &Response::mutable_list_characters);
      break;
    case Request::kWatch:
      StartWatch(id, request.watch());
      break;
    case Request::kUnwatch:
      EndWatch(request.unwatch().id(), absl::OkStatus());
      EndWatch(id, Charge());
      break;
    case Request::kAuthenticate:
    case Request::KIND_NOT_SET:
      OnUnreadable(id, absl::InvalidArgumentError(
                           "a message needs an id other than 0, and one call, such as execute"));
      break;
  }
}

void Session::OnUnreadable(uint32_t id, const absl::Status& why) {
  if (ended_) return;
  if (credential_.caller() == nullptr) {
    End(why);
    return;
  }
  const absl::Status charged = Charge();
  Fail(id, charged.ok() ? why : charged);
}

// A failed renewal leaves the old token in force. A new token with fewer worlds ends the watches of
// the worlds that it lacks, and one with another interest ends them all.
void Session::Authenticate(uint32_t id, const v1::Authenticate& request) {
  const bool is_first = credential_.caller() == nullptr;
  const std::string interest = is_first ? "" : FixedInterestOf(*credential_.caller());
  absl::Status status = is_first ? absl::OkStatus() : Charge();
  if (request.token().empty())
    status.Update(absl::UnauthenticatedError("authenticate.token: is required"));
  if (status.ok()) status = Accept(absl::StrCat("Bearer ", request.token()));
  if (!status.ok()) {
    is_first ? End(status) : Fail(id, status);
    return;
  }
  const auth::Caller& caller = *credential_.caller();
  Response response;
  response.mutable_authenticate()->set_subject(caller.subject);
  response.mutable_authenticate()->set_role(auth::NameOf(caller.role));
  response.mutable_authenticate()->set_expires_in_ms(
      std::chrono::floor<std::chrono::milliseconds>(credential_.time_left()).count());
  response.mutable_authenticate()->set_limited(caller.worlds != nullptr ||
                                               caller.role == auth::Role::kPlayer);
  if (caller.worlds != nullptr)
    response.mutable_authenticate()->mutable_worlds()->Assign(caller.worlds->begin(),
                                                              caller.worlds->end());
  Send(id, std::move(response));

  for (const auto& [watch_id, open] : absl::btree_map(watches_)) {
    absl::Status allowed;
    for (const std::string& world : open.worlds) allowed.Update(auth::RequireWorld(caller, world));
    if (interest != FixedInterestOf(caller))
      allowed.Update(absl::UnavailableError("the token has another interest; watch again"));
    if (!allowed.ok()) EndWatch(watch_id, allowed);
  }
}

template <typename In, typename Out>
void Session::Call(uint32_t id, const In& request, Out* (Response::*field)()) {
  ++unanswered_;
  gateway_.Call<In, Out>(*credential_.caller(), request,
                         [weak = weak_from_this(), id, field](absl::StatusOr<Out> reply) {
                           const std::shared_ptr<Session> self = weak.lock();
                           if (self == nullptr) return;
                           if (reply.ok()) {
                             Response response;
                             *(response.*field)() = *std::move(reply);
                             self->Send(id, std::move(response));
                           } else {
                             self->Fail(id, reply.status());
                           }
                           self->CountAnswer();
                         });
}

void Session::Execute(uint32_t id, const v1::ExecuteRequest& request) {
  if (!IsPlainCommand(*credential_.caller(), request)) {
    Call(id, request, &Response::mutable_execute);
    return;
  }
  ++unanswered_;
  ExecutePlainly(gateway_, *credential_.caller(), request,
                 [weak = weak_from_this(), id](const absl::StatusOr<std::string_view>& reply) {
                   const std::shared_ptr<Session> self = weak.lock();
                   if (self == nullptr) return;
                   if (!reply.ok()) {
                     self->Fail(id, reply.status());
                   } else if (self->HasRoom(/*is_last=*/true)) {
                     self->link_.SendExecuted(id, *reply);
                   }
                   self->CountAnswer();
                 });
}

void Session::CountAnswer() {
  if (--unanswered_ == 0 && finishing_) End(*finishing_);
}

void Session::StartWatch(uint32_t id, const v1::WatchRequest& request) {
  if (watches_.contains(id)) {
    End(absl::InvalidArgumentError("id: is that of an open watch"));
    return;
  }
  const auto watch = std::make_shared<Watch>(
      Watch{.deliver =
                [this, id](const Update& update) {
                  if (HasRoom(!update.cursor.empty())) link_.Send(id, update);
                },
            .end = [this, id](const absl::Status& status) { EndWatch(id, status); },
            .backlog = [this] { return link_.unsent(); }});
  watches_[id] = {watch, {request.worlds().begin(), request.worlds().end()}};
  if (const absl::Status started = gateway_.StartWatch(*credential_.caller(), request, watch);
      !started.ok())
    EndWatch(id, started);
}

void Session::EndWatch(uint32_t id, const absl::Status& status) {
  watches_.erase(id);
  if (!status.ok()) {
    Fail(id, status);
    return;
  }
  Response response;
  response.mutable_ended();
  Send(id, std::move(response));
}

absl::Status Session::Charge() { return gateway_.rate_limiter().Charge(*credential_.caller(), 1); }

void Session::Fail(uint32_t id, const absl::Status& status) {
  Response response;
  *response.mutable_error() = ToError(status);
  Send(id, std::move(response));
  if (!RateLimiter::IsOverLimit(status) || credential_.caller()->role != auth::Role::kPlayer)
    return;
  excess_ += 2;
  if (excess_ > kMaxExcess)
    End(absl::ResourceExhaustedError("this session kept sending past its limit"));
}

void Session::Send(uint32_t id, Response response) {
  response.set_id(id);
  if (HasRoom(/*is_last=*/true)) link_.Send(std::move(response));
}

bool Session::HasRoom(bool is_last) {
  if (ended_) return false;
  const absl::Status admitted = backlog_.Admit(*credential_.caller(), link_.unsent(), is_last);
  if (!admitted.ok()) End(admitted, /*abruptly=*/true);
  return admitted.ok();
}

void Session::Finish(const absl::Status& status) {
  if (!finishing_) finishing_ = status;
  if (unanswered_ == 0) End(*finishing_);
}

void Session::End(const absl::Status& status, bool abruptly) {
  if (std::exchange(ended_, true)) return;
  watches_.clear();
  link_.End(status, abruptly);
}

}  // namespace arbiter::gateway
