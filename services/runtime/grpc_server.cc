#include "services/runtime/grpc_server.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/base/call_once.h"
#include "absl/memory/memory.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "services/runtime/errors.h"
#include "services/runtime/grpc_tls.h"

namespace arbiter {
namespace {

// Status messages travel in headers, which clients limit to about 8 KB once escaped.
constexpr size_t kMaxStatusBytes = 2400;

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(
    const HostPort& address, const TlsOptions& tls, std::unique_ptr<grpc::Service> service,
    const std::string& service_name, int max_request_bytes) {
  static absl::once_flag plugins;
  absl::call_once(plugins, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });

  ABSL_ASSIGN_OR_RETURN(const auto credentials, ListenerCredentials(tls));
  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort(address.ToString(), credentials, &port);
  builder.RegisterService(service.get());
  builder.SetMaxReceiveMessageSize(max_request_bytes);
  // With gRPC's default, a second server would share the port and silently take half of the calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 1'000);

  auto server = absl::WrapUnique(new GrpcServer);
  server->service_ = std::move(service);
  server->server_ = builder.BuildAndStart();
  if (server->server_ == nullptr) {
    return absl::FailedPreconditionError(
        absl::StrCat("cannot listen on ", address.ToString(), "; is the port in use?"));
  }
  server->address_ = {address.host, static_cast<uint16_t>(port)};
  server->server_->GetHealthCheckService()->SetServingStatus(service_name, false);
  server->SetServing(false);
  return server;
}

void GrpcServer::Stop(Micros patience) {
  server_->Shutdown(std::chrono::system_clock::now() + patience);
}

void GrpcServer::SetServing(bool serving) {
  server_->GetHealthCheckService()->SetServingStatus(serving);
}

grpc::Status ToGrpc(const absl::Status& status, grpc::CallbackServerContext& context) {
  if (const auto hint = RetryHint(status))
    context.AddTrailingMetadata("retry-after-ms", absl::StrCat(hint->count()));
  std::string message(status.message());
  if (message.size() > kMaxStatusBytes) {
    message.resize(std::min(message.rfind('\n', kMaxStatusBytes), kMaxStatusBytes));
    message += "\n(and more)";
  }
  return {static_cast<grpc::StatusCode>(status.code()), message};
}

Micros DeadlineOf(const grpc::CallbackServerContext& context, const Clock& clock) {
  const auto left =
      std::chrono::duration_cast<Micros>(context.deadline() - std::chrono::system_clock::now());
  return left > std::chrono::days(365) ? Micros::max() : clock.Now() + left;
}

std::string AuthorizationOf(const grpc::CallbackServerContext& context) {
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return "";
  return {header->second.data(), header->second.size()};
}

}  // namespace arbiter
