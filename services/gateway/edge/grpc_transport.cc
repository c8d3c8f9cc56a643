#include "services/gateway/edge/grpc_transport.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/notification.h"
#include "arbiter/internal/resolver.grpc.pb.h"
#include "arbiter/internal/resolver.writer.h"
#include "grpcpp/generic/generic_stub_callback.h"
#include "grpcpp/grpcpp.h"
#include "services/runtime/grpc/grpc_tls.h"

namespace arbiter::gateway {
namespace {

constexpr const char* kResolveMethod = "/arbiter.internal.ResolverService/Resolve";
// A token is checked when its stream opens.
constexpr auto kTokenLifetime = std::chrono::hours(1);
// A smaller job waits for the end of the loop's pass, so that others can share its message.
constexpr size_t kLargeJobBytes = size_t{32} << 10U;

// Each stream gets a channel of its own. That resolves the name afresh, and skips gRPC's
// reconnection backoff, which would leave a restarted resolver unused for seconds.
std::shared_ptr<grpc::Channel> NewChannel(
    const std::string& address, const std::shared_ptr<grpc::ChannelCredentials>& credentials,
    const std::string& name) {
  grpc::ChannelArguments arguments;
  if (!name.empty()) arguments.SetSslTargetNameOverride(name);
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 5'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 5'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  return grpc::CreateCustomChannel(address, credentials, arguments);
}

// gRPC's reactions only post to the executor. A gRPC hold keeps the call open for writes from the
// executor, until a read fails.
class ResolverStream final
    : public grpc::ClientBidiReactor<grpc::ByteBuffer, internal::ResolveResponse> {
 public:
  ResolverStream(Executor& executor, std::string address,
                 const std::shared_ptr<grpc::Channel>& channel, const std::string& token,
                 const Transport::Listener& listener, Callback<absl::Status> on_done)
      : executor_(executor),
        address_(std::move(address)),
        listener_(listener),
        on_done_(std::move(on_done)),
        stub_(channel) {
    context_.AddMetadata("authorization", absl::StrCat("Bearer ", token));
    stub_.PrepareBidiStreamingCall(&context_, kResolveMethod, {}, this);
    AddHold();
    StartRead(&incoming_);
    StartCall();
  }

  void Send(std::string_view job) {
    Writer<internal::ResolveRequest>(waiting_).add_jobs().Merge(job);
    if (std::exchange(writing_, true)) return;
    job.size() >= kLargeJobBytes ? Write() : executor_.Post([this] { Write(); });
  }

  void Cancel() { context_.TryCancel(); }

 private:
  void Write() {
    if (ended_) return;
    writing_ = waiting_.size() > 0;
    if (!writing_) return;
    const grpc::Slice slice(waiting_.bytes().data(), waiting_.size());
    outgoing_ = grpc::ByteBuffer(&slice, 1);
    waiting_ = {};
    StartWrite(&outgoing_);
  }

  void OnWriteDone(bool ok) override {
    if (ok) executor_.Post([this] { Write(); });
  }

  void OnReadDone(bool ok) override {
    executor_.Post([this, ok] {
      if (!ok) {
        ended_ = writing_ = true;
        RemoveHold();
        return;
      }
      for (const internal::JobResult& result : incoming_.results())
        listener_.on_result(address_, result);
      StartRead(&incoming_);
    });
  }

  void OnDone(const grpc::Status& status) override {
    executor_.Post([done = std::move(on_done_), why = status.error_message()]() mutable {
      std::move(done)(absl::UnavailableError(why));
    });
  }

  Executor& executor_;
  const std::string address_;
  const Transport::Listener& listener_;
  Callback<absl::Status> on_done_;
  grpc::TemplatedGenericStubCallback<grpc::ByteBuffer, internal::ResolveResponse> stub_;
  grpc::ClientContext context_;
  Encoding waiting_;  // A ResolveRequest.
  grpc::ByteBuffer outgoing_;
  internal::ResolveResponse incoming_;
  bool writing_ = false;
  bool ended_ = false;
};

class StreamTransport final : public GrpcTransport {
 public:
  StreamTransport(Executor& executor, auth::Key key,
                  std::shared_ptr<grpc::ChannelCredentials> credentials, std::string name)
      : executor_(executor),
        key_(std::move(key)),
        credentials_(std::move(credentials)),
        name_(std::move(name)) {}

  void Listen(Listener listener) override { listener_ = std::move(listener); }

  void Send(const std::string& address, std::string_view job) override {
    if (stopping_) return;
    std::unique_ptr<ResolverStream>& stream = streams_[address];
    if (stream == nullptr) {
      stream = std::make_unique<ResolverStream>(
          executor_, address, NewChannel(address, credentials_, name_),
          key_.Sign({auth::Role::kGateway, "gateway"}, kTokenLifetime), listener_,
          [this, address](const absl::Status& why) { OnEnded(address, why); });
    }
    stream->Send(job);
  }

  void Disconnect(const std::string& address) override {
    if (const auto stream = streams_.find(address); stream != streams_.end())
      stream->second->Cancel();
  }

  void Shutdown() override {
    executor_.Post([this] {
      stopping_ = true;
      for (const auto& [address, stream] : streams_) stream->Cancel();
      if (streams_.empty()) stopped_.Notify();
    });
    stopped_.WaitForNotification();
  }

 private:
  void OnEnded(const std::string& address, const absl::Status& why) {
    streams_.erase(address);
    listener_.on_broken(address, why);
    if (stopping_ && streams_.empty()) stopped_.Notify();
  }

  Executor& executor_;
  auth::Key key_;
  std::shared_ptr<grpc::ChannelCredentials> credentials_;
  std::string name_;
  Listener listener_;
  absl::flat_hash_map<std::string, std::unique_ptr<ResolverStream>> streams_;
  bool stopping_ = false;
  absl::Notification stopped_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcTransport>> GrpcTransport::Make(Executor& executor,
                                                                   auth::Key key,
                                                                   const TlsOptions& tls) {
  ABSL_ASSIGN_OR_RETURN(auto credentials, ResolverCredentials(tls));
  return std::make_unique<StreamTransport>(executor, std::move(key), std::move(credentials),
                                           tls.resolver_name);
}

}  // namespace arbiter::gateway
