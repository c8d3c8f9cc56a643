#include "services/gateway/calls/gateway.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "absl/random/distributions.h"
#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/host/records.h"
#include "protocol/errors.h"
#include "protocol/homes.h"
#include "services/gateway/calls/batch.h"
#include "services/gateway/calls/command_operation.h"
#include "services/gateway/routing/archives.h"
#include "services/gateway/routing/digests.h"
#include "services/gateway/routing/homes.h"
#include "services/gateway/routing/packs.h"
#include "services/gateway/routing/plain_command.h"
#include "services/gateway/routing/world_list.h"
#include "services/gateway/watch/filter.h"
#include "services/runtime/then.h"
#include "services/store/busy_worlds.h"

namespace arbiter::gateway {
namespace {

// The rate limit cost of each watched world, in requests. A snapshot is expensive.
constexpr double kWatchCost = 10;

uint32_t PageSize(uint32_t asked) { return asked == 0 ? kDefaultPageSize : asked; }

template <typename Response>
void TakeWorld(internal::OperationResult& result, Response& response) {
  *response.mutable_world() = std::move(*result.mutable_world());
}

template <typename Response>
void TakeOutcome(internal::OperationResult& result, Response& response) {
  *response.mutable_outcome() = std::move(*result.mutable_outcome());
}

bool IsMove(const v1::Command& command) { return command.has_transfer() || command.has_park(); }

// Returns a callback that answers with `response`, unless it is given an error.
template <typename Response>
Callback<absl::Status> Giving(Response response, Gateway::Reply<Response> reply) {
  return [response = std::move(response),
          reply = std::move(reply)](const absl::Status& status) mutable {
    std::move(reply)(status.ok() ? absl::StatusOr<Response>(std::move(response)) : status);
  };
}

// Returns a callback that uses `fill` to build the response from an operation's result.
template <typename Response, typename Fill>
OnResult Answering(Gateway::Reply<Response> reply, Fill fill) {
  return Then<internal::OperationResult>(
      std::move(reply),
      [fill](internal::OperationResult&& result, Gateway::Reply<Response> answer) {
        Response response;
        fill(result, response);
        std::move(answer)(std::move(response));
      });
}

}  // namespace

RequestId Gateway::RequestIdOf(const auth::Caller& caller,
                               const v1::ExecuteRequest& request) const {
  return RequestIdFor(caller, request, env_.random);
}

// The same key with another spawn is another request, which finds that the character exists.
RequestId Gateway::RequestIdOf(const auth::Caller& caller,
                               const v1::CreateCharacterRequest& request) const {
  if (request.key().empty()) return RandomRequestId(env_.random);
  v1::Command spawn;
  *spawn.mutable_spawn() = request.spawn();
  return KeyedRequestId(HomeOf(request.spawn().entity()), caller,
                        absl::StrCat(request.key(), ":", Fingerprint(EncodePlainly(spawn))));
}

RequestId Gateway::RequestIdOf(const auth::Caller&, const google::protobuf::Message&) const {
  return RandomRequestId(env_.random);
}

template <typename Response, typename Fill>
void Gateway::Forward(const std::string& world, Micros deadline,
                      const internal::Operation& operation, Reply<Response> reply, Fill fill) {
  router_.Submit(world, operation, Answering<Response>(std::move(reply), fill), deadline);
}

internal::Operation Gateway::OperationFor(const Origin& origin) const {
  internal::Operation operation;
  engine::ToRecord(origin.request_id, *operation.mutable_request_id());
  operation.set_caller(NameInHistory(env_, origin.caller));
  return operation;
}

absl::Status Gateway::RequireNoBan(const auth::Caller& caller) const {
  if (caller.role == auth::Role::kPlayer && !has_been_ready())
    return WithRedactedMessage(bans_.status());
  return bans_.Check(caller.role, caller.subject);
}

absl::Status Gateway::TooManyBulkyCalls() const {
  env_.metrics.shed.Increment(Metrics::kGatewayFull);
  return WithRetryHint(
      absl::ResourceExhaustedError(absl::StrCat("this gateway already has ", kMaxBulkyCalls,
                                                " calls that carry packs or archives")),
      std::chrono::seconds(1));
}

void Gateway::Serve(const v1::PublishPackRequest& request, const Origin&,
                    Reply<v1::PublishPackResponse> reply) {
  Publish(env_, request, [reply = std::move(reply)](const absl::StatusOr<std::string>& id) mutable {
    v1::PublishPackResponse response;
    response.set_pack_id(id.value_or(""));
    std::move(reply)(id.ok() ? absl::StatusOr<v1::PublishPackResponse>(response) : id.status());
  });
}

void Gateway::Serve(const v1::CreateWorldRequest& request, const Origin& origin,
                    Reply<v1::CreateWorldResponse> reply) {
  FindPack(env_, request.pack(),
           Then<std::string>(std::move(reply), [this, request, operation = OperationFor(origin),
                                                deadline = origin.deadline](const std::string& pack,
                                                                            auto answer) mutable {
             v1::CreateWorldRequest& create = *operation.mutable_create_world() = request;
             create.DiscardUnknownFields();
             create.set_pack(pack);
             if (pack != request.pack()) operation.set_pack_name(request.pack());
             operation.set_seeded(create.has_seed());
             if (!create.has_seed())
               create.mutable_seed()->set_value(absl::Uniform<uint64_t>(env_.random));
             Forward(request.world(), deadline, operation, std::move(answer),
                     TakeWorld<v1::CreateWorldResponse>);
           }));
}

void Gateway::Serve(const v1::ListPacksRequest& request, const Origin&,
                    Reply<v1::ListPacksResponse> reply) {
  uint32_t skip = 0;
  std::ignore = absl::SimpleAtoi(request.page_token(), &skip);
  ListPacks(env_, skip, PageSize(request.page_size()), std::move(reply));
}

void Gateway::Serve(const v1::GetPackRequest& request, const Origin&,
                    Reply<v1::GetPackResponse> reply) {
  (request.with_outline() ? ReadOutlinedPack : ReadPack)(env_, request.pack(), std::move(reply));
}

void Gateway::Serve(const v1::DiffPacksRequest& request, const Origin&,
                    Reply<v1::DiffPacksResponse> reply) {
  ComparePacks(env_, request, std::move(reply));
}

void Gateway::Serve(const v1::UpgradeWorldRequest& request, const Origin& origin,
                    Reply<v1::UpgradeWorldResponse> reply) {
  FindPack(env_, request.pack(),
           Then<std::string>(std::move(reply), [this, request, operation = OperationFor(origin),
                                                deadline = origin.deadline](const std::string& pack,
                                                                            auto answer) mutable {
             operation.mutable_upgrade_world()->set_pack(pack);
             operation.mutable_upgrade_world()->set_dry_run(request.dry_run());
             if (pack != request.pack()) operation.set_pack_name(request.pack());
             Forward(request.world(), deadline, operation, std::move(answer),
                     [](auto& result, auto& response) {
                       response = std::move(*result.mutable_upgrade());
                     });
           }));
}

void Gateway::Serve(const v1::ExportRequest& request, const Origin&,
                    Reply<v1::ExportResponse> reply) {
  Export(env_, router_, request, std::move(reply));
}

void Gateway::Serve(const v1::ImportRequest& request, const Origin& origin,
                    Reply<v1::ImportResponse> reply) {
  Import(env_, router_, request, OperationFor(origin), std::move(reply));
}

void Gateway::Serve(const v1::LocateEntityRequest& request, const Origin& origin,
                    Reply<v1::LocateEntityResponse> reply) {
  moves_.Locate(
      request.entity(),
      Then<v1::LocateEntityResponse>(
          std::move(reply), [entity = request.entity(), player = std::string(origin.player())](
                                v1::LocateEntityResponse found, auto answer) {
            if (player.empty() || player == found.player()) {
              std::move(answer)(std::move(found));
            } else {
              std::move(answer)(NoSuchCharacter(entity));
            }
          }));
}

void Gateway::Serve(const v1::CreateCharacterRequest& request, const Origin& origin,
                    Reply<v1::CreateCharacterResponse> reply) {
  internal::Operation operation = OperationFor(origin);
  *operation.mutable_create_character()->mutable_spawn() = request.spawn();
  operation.DiscardUnknownFields();
  FindPack(env_, request.pack(),
           Then<std::string>(std::move(reply), [this, operation = std::move(operation),
                                                deadline = origin.deadline](const std::string& pack,
                                                                            auto answer) mutable {
             operation.mutable_create_character()->set_pack(pack);
             Forward(HomeOf(operation.create_character().spawn().entity()), deadline, operation,
                     std::move(answer),
                     [](auto& result, auto& response) { response.set_world(result.world().id()); });
           }));
}

void Gateway::Serve(const v1::GetCharacterRequest& request, const Origin& origin,
                    Reply<v1::GetCharacterResponse> reply) {
  internal::Operation operation;
  operation.set_get_character(request.character());
  ToCharacter(
      request.character(), origin,
      [this, operation, deadline = origin.deadline](const std::string& world, OnResult done) {
        router_.Submit(world, operation, std::move(done), deadline);
      },
      Answering<v1::GetCharacterResponse>(std::move(reply), [](auto& result, auto& response) {
        response = std::move(*result.mutable_character());
      }));
}

void Gateway::ToCharacter(const std::string& character, const Origin& origin, Attempt attempt,
                          OnResult done) {
  SendToCharacter(
      env_, moves_, character, origin.deadline,
      [caller = origin.caller, attempt = std::move(attempt)](const std::string& world,
                                                             OnResult on_result) {
        const absl::Status allowed = auth::RequireWorld(caller, world);
        allowed.ok() ? attempt(world, std::move(on_result)) : std::move(on_result)(allowed);
      },
      std::move(done));
}

void Gateway::Serve(const v1::BanSubjectRequest& request, const Origin& origin,
                    Reply<v1::BanSubjectResponse> reply) {
  if (const absl::Status has_time = env_.store.status(); !has_time.ok()) {
    std::move(reply)(has_time);
    return;
  }
  v1::BanSubjectResponse response;
  v1::Ban& ban = *response.mutable_ban();
  ban.set_subject(request.subject());
  ban.set_server(request.server());
  ban.set_reason(request.reason());
  ban.set_by(origin.caller.subject);
  if (request.has_duration())
    ban.set_until_us(
        (env_.store.Now() + std::chrono::seconds(request.duration().seconds())).count());
  bans_.Impose(ban, Giving(response, std::move(reply)));
}

void Gateway::Serve(const v1::UnbanSubjectRequest& request, const Origin& origin,
                    Reply<v1::UnbanSubjectResponse> reply) {
  v1::Ban ban;
  ban.set_subject(request.subject());
  ban.set_server(request.server());
  ban.set_by(origin.caller.subject);
  bans_.Lift(ban, Giving(v1::UnbanSubjectResponse(), std::move(reply)));
}

void Gateway::Serve(const v1::ListBansRequest& request, const Origin&,
                    Reply<v1::ListBansResponse> reply) {
  bans_.List(request.page_token(), PageSize(request.page_size()), std::move(reply));
}

void Gateway::Serve(const v1::GetWorldRequest& request, const Origin& origin,
                    Reply<v1::GetWorldResponse> reply) {
  internal::Operation operation;
  operation.mutable_get_world();
  Forward(request.world(), origin.deadline, operation, std::move(reply),
          TakeWorld<v1::GetWorldResponse>);
}

void Gateway::Serve(const v1::ListWorldsRequest& request, const Origin&,
                    Reply<v1::ListWorldsResponse> reply) {
  ListWorlds(env_.store, request, PageSize(request.page_size()), std::move(reply));
}

void Gateway::Serve(const v1::ListBusyWorldsRequest&, const Origin&,
                    Reply<v1::ListBusyWorldsResponse> reply) {
  store::ReadBusyWorlds(env_.store, std::move(reply));
}

void Gateway::Serve(const v1::DeleteWorldRequest& request, const Origin& origin,
                    Reply<v1::DeleteWorldResponse> reply) {
  internal::Operation operation = OperationFor(origin);
  operation.mutable_delete_world()->set_force(request.force());
  if (IsHome(request.world()) && !request.force()) {
    DeleteHome(moves_, router_, request.world(), std::move(operation), origin.deadline,
               Answering<v1::DeleteWorldResponse>(std::move(reply), [](auto&, auto&) {}));
    return;
  }
  Forward(request.world(), origin.deadline, operation, std::move(reply), [](auto&, auto&) {});
}

void Gateway::Serve(const v1::GetEntityRequest& request, const Origin& origin,
                    Reply<v1::GetEntityResponse> reply) {
  internal::Operation operation;
  operation.mutable_get_entity()->set_entity(request.entity());
  Forward(request.world(), origin.deadline, operation, std::move(reply),
          [](auto& result, auto& response) { response = std::move(*result.mutable_entity()); });
}

void Gateway::Serve(const v1::ListEntitiesRequest& request, const Origin& origin,
                    Reply<v1::ListEntitiesResponse> reply) {
  internal::Operation operation;
  operation.mutable_list_entities()->set_page_size(PageSize(request.page_size()));
  operation.mutable_list_entities()->set_page_token(request.page_token());
  Forward(request.world(), origin.deadline, operation, std::move(reply),
          [](auto& result, auto& response) { response = std::move(*result.mutable_entities()); });
}

void Gateway::Serve(const v1::EvaluateRequest& request, const Origin& origin,
                    Reply<v1::EvaluateResponse> reply) {
  internal::Operation operation;
  *operation.mutable_evaluate()->mutable_formulas() = request.formulas();
  Forward(request.world(), origin.deadline, operation, std::move(reply),
          [](auto& result, auto& response) { response = std::move(*result.mutable_values()); });
}

void Gateway::Serve(const v1::CanActivateRequest& request, const Origin& origin,
                    Reply<v1::CanActivateResponse> reply) {
  internal::Operation operation;
  *operation.mutable_can_activate() = request.activate();
  operation.DiscardUnknownFields();
  Forward(
      request.world(), origin.deadline, operation, std::move(reply),
      [](auto& result, auto& response) { response = std::move(*result.mutable_can_activate()); });
}

void Gateway::Serve(const v1::ExplainAttributeRequest& request, const Origin& origin,
                    Reply<v1::ExplainAttributeResponse> reply) {
  internal::Operation operation;
  operation.mutable_explain_attribute()->set_entity(request.entity());
  operation.mutable_explain_attribute()->set_attribute(request.attribute());
  Forward(
      request.world(), origin.deadline, operation, std::move(reply),
      [](auto& result, auto& response) { response = std::move(*result.mutable_explanation()); });
}

void Gateway::Serve(const v1::ExecuteRequest& request, const Origin& origin,
                    Reply<v1::ExecuteResponse> reply) {
  if (IsMove(request.command())) reply = AfterMove(request.world(), std::move(reply));
  OnResult done =
      Answering<v1::ExecuteResponse>(std::move(reply), TakeOutcome<v1::ExecuteResponse>);
  const auto encode = [&](const v1::ExecuteRequest& whole) {
    Encoding frame;
    AddOperation(origin.caller, NameInHistory(env_, origin.caller), whole, origin.request_id,
                 frame);
    return Operations{.frames = frame.Take(),
                      .from_player = !origin.player().empty(),
                      .deadline = origin.deadline};
  };
  if (request.character().empty()) {
    Submit(request.world(), request, encode(request), std::move(done));
    return;
  }
  v1::ExecuteRequest whole = request;
  FillInCharacter(request.character(), *whole.mutable_command());
  ToCharacter(
      request.character(), origin,
      [this, operation = encode(whole), whole](const std::string& world, OnResult on_result) {
        Submit(world, whole, operation, std::move(on_result));
      },
      std::move(done));
}

void Gateway::Submit(const std::string& world, const v1::ExecuteRequest& request,
                     Operations operation, OnResult done) {
  if (IsHome(world) && !request.dry_run() && !IsMove(request.command())) {
    ExecuteAtHome(env_, router_, world, std::move(operation), request.command(), std::move(done));
  } else {
    router_.Submit(world, std::move(operation), std::move(done));
  }
}

Gateway::Reply<v1::ExecuteResponse> Gateway::AfterMove(const std::string& source,
                                                       Reply<v1::ExecuteResponse> reply) {
  return Then<v1::ExecuteResponse>(
      std::move(reply), [this, source](v1::ExecuteResponse response, auto answer) {
        if (response.outcome().has_completion()) {
          std::move(answer)(std::move(response));
          return;
        }
        const std::string id = response.outcome().request_id();
        const std::string from = source.empty() ? response.outcome().world() : source;
        moves_.Drive(from, id,
                     [response = std::move(response), answer = std::move(answer)](
                         std::optional<v1::Completion> completion) mutable {
                       if (completion)
                         *response.mutable_outcome()->mutable_completion() = *std::move(completion);
                       std::move(answer)(std::move(response));
                     });
      });
}

void Gateway::Serve(const v1::GetRequestRequest& request, const Origin& origin,
                    Reply<v1::GetRequestResponse> reply) {
  internal::Operation operation;
  operation.mutable_get_request()->set_request_id(request.request_id());
  operation.set_player(origin.player());
  Forward(request.world(), origin.deadline, operation, std::move(reply),
          TakeOutcome<v1::GetRequestResponse>);
}

void Gateway::Serve(const v1::GetForecastRequest& request, const Origin& origin,
                    Reply<v1::GetForecastResponse> reply) {
  internal::Operation operation;
  operation.mutable_get_forecast()->set_entity(request.entity());
  operation.set_player(origin.player());
  Forward(request.world(), origin.deadline, operation, std::move(reply),
          [](auto& result, auto& response) {
            *response.mutable_forecast() = std::move(*result.mutable_forecast());
          });
}

void Gateway::Serve(const v1::GetCatalogueRequest& request, const Origin& origin,
                    Reply<v1::GetCatalogueResponse> reply) {
  internal::Operation operation;
  operation.mutable_get_catalogue()->set_page_token(request.page_token());
  operation.set_player(origin.player());
  Forward(request.world(), origin.deadline, operation, std::move(reply),
          [](auto& result, auto& response) { response = std::move(*result.mutable_catalogue()); });
}

void Gateway::Serve(const v1::GetTooltipsRequest& request, const Origin& origin,
                    Reply<v1::GetTooltipsResponse> reply) {
  internal::Operation operation;
  *operation.mutable_get_tooltips() = request;
  operation.DiscardUnknownFields();
  operation.set_player(origin.player());
  Forward(request.world(), origin.deadline, operation, std::move(reply),
          [](auto& result, auto& response) { response = std::move(*result.mutable_tooltips()); });
}

void Gateway::Serve(const v1::ExecuteBatchesRequest& request, const Origin& origin,
                    Reply<v1::ExecuteBatchesResponse> reply) {
  if (request.token().empty()) {
    auto parse = [reply = std::move(reply)](const std::string& bytes) mutable {
      v1::ExecuteBatchesResponse response;
      std::ignore = response.ParseFromString(bytes);  // A resolver's outcomes always parse.
      std::move(reply)(std::move(response));
    };
    std::make_shared<Batch>(*this, origin.caller, std::move(parse), origin.deadline)->Run(request);
  } else {
    std::move(reply)(absl::InvalidArgumentError(
        "token: is for a stream of batches; a session has authenticate"));
  }
}

absl::Status Gateway::StartWatch(const auth::Caller& caller, const v1::WatchRequest& request,
                                 const std::shared_ptr<Watch>& watch) {
  ABSL_RETURN_IF_ERROR(RequireNoBan(caller));
  ABSL_RETURN_IF_ERROR(
      rate_limiter_.Charge(caller, kWatchCost * std::max(request.worlds_size(), 1)));
  ABSL_RETURN_IF_ERROR(rate_limiter_.Hold(caller, watch));
  const bool is_player = caller.role == auth::Role::kPlayer;
  absl::Status admitted = Admit(caller, request);
  admitted.Update(env_.store.status());
  CallReport(env_, caller, request).Finish(admitted);
  if (!admitted.ok()) return is_player ? WithRedactedMessage(admitted) : admitted;

  if (is_player)
    watch->end = [end = std::move(watch->end)](const absl::Status& status) {
      end(WithRedactedMessage(status));
    };
  watch->worlds_left = request.worlds_size();
  watch->subject = caller.subject;
  watch->most_queued_bytes =
      is_player ? env_.options.player_backlog_bytes : env_.options.watch_backlog_bytes;
  watch->counted = CountIn(env_.metrics.watchers);
  for (const std::string& world : request.worlds()) {
    const auto given = request.cursors().find(world);
    const std::string cursor = given == request.cursors().end() ? "" : given->second;
    if (IsFiltered(caller, request)) {
      feeds_.Add(world, watch, Filter(caller, request), cursor);
    } else {
      feeds_.Add(world, watch, store::Version::Parse(cursor));
    }
  }
  return absl::OkStatus();
}

}  // namespace arbiter::gateway
