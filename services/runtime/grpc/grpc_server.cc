#include "services/runtime/grpc/grpc_server.h"

#include <chrono>
#include <utility>

#include "absl/base/call_once.h"
#include "absl/status/status_macros.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "services/runtime/grpc/grpc_health.h"
#include "services/runtime/grpc/grpc_listener.h"
#include "services/runtime/grpc/grpc_tls.h"

namespace arbiter {
namespace {

// Only reflection needs threads of its own, one for each call.
constexpr int kMaxThreads = 16;
constexpr Micros kTimeToGoAway = std::chrono::milliseconds(50);

}  // namespace

GrpcServer::GrpcServer(const std::string& service_name, OpenStreams& streams)
    : streams_(streams), health_(std::make_unique<GrpcHealth>(service_name, streams)) {}

GrpcServer::~GrpcServer() = default;

absl::StatusOr<HostPort> GrpcServer::Start(const Options& options,
                                           std::unique_ptr<grpc::Service> service) {
  static absl::once_flag plugins;
  absl::call_once(plugins, grpc::reflection::InitProtoReflectionServerBuilderPlugin);

  ABSL_ASSIGN_OR_RETURN(auto credentials, ListenerCredentials(options.tls));
  service_ = std::move(service);
  quota_.SetMaxThreads(kMaxThreads);
  if (options.memory_bytes) quota_.Resize(*options.memory_bytes);
  grpc::ServerBuilder builder;
  builder.RegisterService(service_.get());
  builder.RegisterService(health_.get());
  builder.SetResourceQuota(quota_);
  builder.SetMaxReceiveMessageSize(options.max_request_bytes.value_or(-1));
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 1'000);
  listener_ = GrpcListener::Make(builder, std::move(credentials), quota_);
  server_ = builder.BuildAndStart();
  if (server_ == nullptr)
    return absl::FailedPreconditionError("cannot serve gRPC on " + options.address.ToString());
  ABSL_ASSIGN_OR_RETURN(const uint16_t port, listener_->Listen(options.address));
  return HostPort{options.address.host, port};
}

// Callers are told to go away first, so that one whose stream ends does not come straight back.
void GrpcServer::Stop(Micros patience) {
  if (server_ == nullptr) return;
  const auto deadline = std::chrono::system_clock::now() + patience;
  listener_->StopListening();
  streams_.executor().After(kTimeToGoAway, [this] { streams_.Drain(); });
  server_->Shutdown(deadline);
  listener_->CloseConnections(absl::FromChrono(deadline));
}

void GrpcServer::Admit(std::string_view peer) {
  if (listener_ != nullptr) listener_->Admit(peer);
}

void GrpcServer::SetServing(bool serving) {
  streams_.executor().Post([this, serving] { health_->SetServing(serving); });
}

}  // namespace arbiter
