#include "services/gateway/grpc_service.h"

#include <utility>

#include "arbiter/v1/service.grpc.pb.h"
#include "services/gateway/grpc_streams.h"
#include "services/runtime/grpc_server.h"

namespace arbiter::gateway {
namespace {

using Context = grpc::CallbackServerContext;
using Unary = grpc::ServerUnaryReactor;

// Tokens are checked here, on gRPC's threads. All else happens on the gateway's executor.
class Service final
    : public v1::ArbiterService::WithRawCallbackMethod_Watch<v1::ArbiterService::CallbackService> {
 public:
  Service(Gateway& gateway, OpenStreams& streams, const auth::Doorkeeper& doorkeeper)
      : gateway_(gateway), streams_(streams), doorkeeper_(doorkeeper) {}

  Unary* PublishPack(Context* context, const v1::PublishPackRequest* in,
                     v1::PublishPackResponse* out) override {
    return Call(context, in, out);
  }
  Unary* CreateWorld(Context* context, const v1::CreateWorldRequest* in,
                     v1::CreateWorldResponse* out) override {
    return Call(context, in, out);
  }
  Unary* ListPacks(Context* context, const v1::ListPacksRequest* in,
                   v1::ListPacksResponse* out) override {
    return Call(context, in, out);
  }
  Unary* GetPack(Context* context, const v1::GetPackRequest* in,
                 v1::GetPackResponse* out) override {
    return Call(context, in, out);
  }
  Unary* UpgradeWorld(Context* context, const v1::UpgradeWorldRequest* in,
                      v1::UpgradeWorldResponse* out) override {
    return Call(context, in, out);
  }
  Unary* Export(Context* context, const v1::ExportRequest* in, v1::ExportResponse* out) override {
    return Call(context, in, out);
  }
  Unary* Import(Context* context, const v1::ImportRequest* in, v1::ImportResponse* out) override {
    return Call(context, in, out);
  }
  Unary* LocateEntity(Context* context, const v1::LocateEntityRequest* in,
                      v1::LocateEntityResponse* out) override {
    return Call(context, in, out);
  }
  Unary* GetWorld(Context* context, const v1::GetWorldRequest* in,
                  v1::GetWorldResponse* out) override {
    return Call(context, in, out);
  }
  Unary* ListWorlds(Context* context, const v1::ListWorldsRequest* in,
                    v1::ListWorldsResponse* out) override {
    return Call(context, in, out);
  }
  Unary* DeleteWorld(Context* context, const v1::DeleteWorldRequest* in,
                     v1::DeleteWorldResponse* out) override {
    return Call(context, in, out);
  }
  Unary* GetEntity(Context* context, const v1::GetEntityRequest* in,
                   v1::GetEntityResponse* out) override {
    return Call(context, in, out);
  }
  Unary* ListEntities(Context* context, const v1::ListEntitiesRequest* in,
                      v1::ListEntitiesResponse* out) override {
    return Call(context, in, out);
  }
  Unary* Evaluate(Context* context, const v1::EvaluateRequest* in,
                  v1::EvaluateResponse* out) override {
    return Call(context, in, out);
  }
  Unary* CanActivate(Context* context, const v1::CanActivateRequest* in,
                     v1::CanActivateResponse* out) override {
    return Call(context, in, out);
  }
  Unary* ExplainAttribute(Context* context, const v1::ExplainAttributeRequest* in,
                          v1::ExplainAttributeResponse* out) override {
    return Call(context, in, out);
  }
  Unary* Execute(Context* context, const v1::ExecuteRequest* in,
                 v1::ExecuteResponse* out) override {
    return Call(context, in, out);
  }
  Unary* GetRequest(Context* context, const v1::GetRequestRequest* in,
                    v1::GetRequestResponse* out) override {
    return Call(context, in, out);
  }
  Unary* GetForecast(Context* context, const v1::GetForecastRequest* in,
                     v1::GetForecastResponse* out) override {
    return Call(context, in, out);
  }

  SessionReactor* Session(Context* context) override {
    return OpenSessionStream(*context, streams_, gateway_, doorkeeper_);
  }
  BatchReactor* ExecuteBatches(Context* context) override {
    return OpenBatchStream(*context, streams_, gateway_, doorkeeper_);
  }
  WatchReactor* Watch(Context* context, const grpc::ByteBuffer* request) override {
    return OpenWatchStream(*context, streams_, gateway_, Identify(*context), *request);
  }

 private:
  absl::StatusOr<auth::Caller> Identify(const Context& context) const {
    return doorkeeper_.Identify(AuthorizationOf(context), [&] { return context.peer(); });
  }

  template <typename Request, typename Response>
  Unary* Call(Context* context, const Request* request, Response* response) {
    Unary* reactor = context->DefaultReactor();
    absl::StatusOr<auth::Caller> caller = Identify(*context);
    if (!caller.ok()) {
      reactor->Finish(ToGrpc(caller.status(), *context));
      return reactor;
    }
    gateway_.environment().executor.Post([=, this, caller = *std::move(caller)] {
      gateway_.Call<Request, Response>(
          caller, *request,
          [=](absl::StatusOr<Response> reply) {
            const grpc::Status status = ToGrpc(reply.status(), *context);
            if (reply.ok()) *response = *std::move(reply);
            reactor->Finish(status);
          },
          DeadlineOf(*context, gateway_.environment().clock));
    });
    return reactor;
  }

  Gateway& gateway_;
  OpenStreams& streams_;
  const auth::Doorkeeper& doorkeeper_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeGrpcService(Gateway& gateway, OpenStreams& streams,
                                               const auth::Doorkeeper& doorkeeper) {
  return std::make_unique<Service>(gateway, streams, doorkeeper);
}

}  // namespace arbiter::gateway
