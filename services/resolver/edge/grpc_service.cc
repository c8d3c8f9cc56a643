#include "services/resolver/edge/grpc_service.h"

#include <utility>

#include "arbiter/internal/resolver.pb.h"
#include "services/runtime/grpc/server_stream.h"

namespace arbiter::resolver {
namespace {

// A gateway has at most one job in flight for each world, and bounds its own queues, so this reads
// without pause. Results that are ready while a write is in flight go out together in the next.
class JobStream final : public ServerStream<internal::ResolveResponse> {
 public:
  JobStream(grpc::CallbackServerContext& context, OpenStreams& streams,
            const std::unique_ptr<Resolver>& resolver, absl::Status admission)
      : ServerStream(context, streams), resolver_(resolver), admission_(std::move(admission)) {}

 private:
  void Begin() override {
    if (resolver_ == nullptr)
      admission_.Update(absl::UnavailableError("this resolver is starting"));
    if (!admission_.ok()) Close(admission_);
    Read(request_);
  }

  void Drain() override { EndWhenAnswered(absl::UnavailableError("it is stopping")); }

  void OnRead(const absl::Status& status) override {
    if (!ending_.ok()) return;
    // The gateway may have come through a load balancer, which can route it to a healthier resolver
    // only on a new connection.
    if (const absl::Status fault = status.ok() ? resolver_->store_status() : status; !fault.ok()) {
      EndWhenAnswered(fault);
      return;
    }
    for (internal::Job& job : *request_.mutable_jobs()) Submit(std::move(job));
    Read(request_);
  }

  void OnNoMoreRequests() override { Close(absl::OkStatus()); }

  void Submit(internal::Job job) {
    ++unanswered_;
    // The first callback keeps the stream alive for as long as the second can be called.
    resolver_->Submit(
        std::move(job),
        [this, alive = KeepAlive()](internal::JobResult result) {
          --unanswered_;
          Send(std::move(result), alive);
        },
        [this](internal::JobResult report) { Send(std::move(report), KeepAlive()); });
  }

  void Send(internal::JobResult result, std::shared_ptr<void> alive) {
    if (closed()) return;
    *ready_.add_results() = std::move(result);
    if (ready_.results_size() == 1) executor().Post([this, alive = std::move(alive)] { Flush(); });
  }

  // Jobs that arrive meanwhile are not run, and the gateway sends them again.
  void EndWhenAnswered(const absl::Status& why) {
    ending_.Update(why);
    Flush();
  }

  void OnWritten() override { Flush(); }

  void Flush() {
    if (!writing() && !ready_.results().empty())
      Write(std::make_shared<internal::ResolveResponse>(std::exchange(ready_, {})), 1);
    if (!ending_.ok() && unanswered_ == 0 && ready_.results().empty()) Close(ending_);
  }

  const std::unique_ptr<Resolver>& resolver_;
  absl::Status admission_;
  internal::ResolveRequest request_;
  internal::ResolveResponse ready_;
  int unanswered_ = 0;
  absl::Status ending_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeGrpcService(const std::unique_ptr<Resolver>& resolver,
                                               OpenStreams& streams,
                                               const auth::Authenticator& authenticator) {
  auto service = std::make_unique<GrpcMethods>("arbiter.internal.ResolverService");
  service->Add<internal::ResolveResponse>("Resolve", [&](grpc::CallbackServerContext* context) {
    const absl::StatusOr<auth::Caller> caller =
        authenticator.Identify(AuthorizationOf(*context), [&] { return context->peer(); });
    return JobStream::Open<JobStream>(
        *context, streams, resolver,
        caller.ok() ? auth::RequireRole(*caller, {auth::Role::kGateway}) : caller.status());
  });
  return service;
}

}  // namespace arbiter::resolver
