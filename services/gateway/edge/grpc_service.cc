#include "services/gateway/edge/grpc_service.h"

#include <deque>
#include <string_view>
#include <utility>

#include "absl/strings/strip.h"
#include "services/gateway/edge/grpc_streams.h"
#include "services/gateway/edge/grpc_unary.h"
#include "services/runtime/grpc/grpc_call.h"
#include "services/runtime/grpc/grpc_methods.h"

namespace arbiter::gateway {
namespace {

using Context = grpc::CallbackServerContext;
using google::protobuf::Message;

class Service final : public GrpcMethods {
 public:
  Service(Gateway& gateway, OpenStreams& streams, const auth::Authenticator& authenticator)
      : GrpcMethods("arbiter.v1.ArbiterService"), gateway_(gateway), authenticator_(authenticator) {
    AddUnary<v1::PublishPackRequest, v1::PublishPackResponse>();
    AddUnary<v1::CreateWorldRequest, v1::CreateWorldResponse>();
    AddUnary<v1::ListPacksRequest, v1::ListPacksResponse>();
    AddUnary<v1::GetPackRequest, v1::GetPackResponse>();
    AddUnary<v1::UpgradeWorldRequest, v1::UpgradeWorldResponse>();
    AddUnary<v1::ExportRequest, v1::ExportResponse>();
    AddUnary<v1::ImportRequest, v1::ImportResponse>();
    AddUnary<v1::LocateEntityRequest, v1::LocateEntityResponse>();
    AddUnary<v1::GetWorldRequest, v1::GetWorldResponse>();
    AddUnary<v1::ListWorldsRequest, v1::ListWorldsResponse>();
    AddUnary<v1::DeleteWorldRequest, v1::DeleteWorldResponse>();
    AddUnary<v1::GetEntityRequest, v1::GetEntityResponse>();
    AddUnary<v1::ListEntitiesRequest, v1::ListEntitiesResponse>();
    AddUnary<v1::EvaluateRequest, v1::EvaluateResponse>();
    AddUnary<v1::CanActivateRequest, v1::CanActivateResponse>();
    AddUnary<v1::ExplainAttributeRequest, v1::ExplainAttributeResponse>();
    AddUnary<v1::ExecuteRequest, v1::ExecuteResponse>();
    AddUnary<v1::GetRequestRequest, v1::GetRequestResponse>();
    AddUnary<v1::GetForecastRequest, v1::GetForecastResponse>();
    AddUnary<v1::GetCatalogueRequest, v1::GetCatalogueResponse>();
    AddUnary<v1::GetTooltipsRequest, v1::GetTooltipsResponse>();
    AddUnary<v1::CreateCharacterRequest, v1::CreateCharacterResponse>();
    AddUnary<v1::GetCharacterRequest, v1::GetCharacterResponse>();
    AddUnary<v1::BanSubjectRequest, v1::BanSubjectResponse>();
    AddUnary<v1::UnbanSubjectRequest, v1::UnbanSubjectResponse>();
    AddUnary<v1::ListBansRequest, v1::ListBansResponse>();
    AddUnary<v1::ListEntriesRequest, v1::ListEntriesResponse>();
    AddUnary<v1::ReadEntriesRequest, v1::ReadEntriesResponse>();
    AddUnary<v1::ListHoldersRequest, v1::ListHoldersResponse>();
    AddUnary<v1::GetRankingRequest, v1::GetRankingResponse>();
    AddUnary<v1::ListSavesRequest, v1::ListSavesResponse>();
    AddUnary<v1::RestoreCharacterRequest, v1::RestoreCharacterResponse>();
    AddUnary<v1::EraseSubjectRequest, v1::EraseSubjectResponse>();
    AddUnary<v1::DiffPacksRequest, v1::DiffPacksResponse>();
    AddUnary<v1::ListBusyWorldsRequest, v1::ListBusyWorldsResponse>();
    AddUnary<v1::ListCharactersRequest, v1::ListCharactersResponse>();
    Add<v1::SessionResponse>("Session", [&](Context* context) {
      return OpenSessionStream(*context, streams, gateway, authenticator);
    });
    Add<grpc::ByteBuffer>("ExecuteBatches", [&](Context* context) {
      return OpenBatchStream(*context, streams, gateway, authenticator);
    });
    Add<grpc::ByteBuffer>("Watch", [&](Context* context) {
      return OpenWatchStream(*context, streams, gateway, authenticator);
    });
  }

 private:
  // The method's name is derived from the name of its request type.
  template <typename Request, typename Response>
  void AddUnary() {
    const auto serve = [this](const auth::Caller& caller, const Message& request,
                              const Context& context, UnaryMethod::Reply reply) {
      gateway_.Call<Request, Response>(
          caller, static_cast<const Request&>(request),
          [reply = std::move(reply)](absl::StatusOr<Response> response) mutable {
            response.ok() ? std::move(reply)(std::make_unique<Response>(*std::move(response)))
                          : std::move(reply)(response.status());
          },
          DeadlineOf(context, gateway_.environment().clock));
    };
    AddUnary(absl::StripSuffix(Request::descriptor()->name(), "Request"),
             {Request::default_instance(), gateway_.environment().executor, serve});
  }

  void AddUnary(std::string_view name, UnaryMethod method) {
    Add<Message>(name, [this, &kept = unary_.emplace_back(std::move(method))](Context* context) {
      return OpenUnaryCall(*context, authenticator_, kept);
    });
  }

  Gateway& gateway_;
  const auth::Authenticator& authenticator_;
  std::deque<UnaryMethod> unary_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeGrpcService(Gateway& gateway, OpenStreams& streams,
                                               const auth::Authenticator& authenticator) {
  return std::make_unique<Service>(gateway, streams, authenticator);
}

}  // namespace arbiter::gateway
