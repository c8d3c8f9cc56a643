#include "services/resolver/grpc_service.h"

#include <utility>

#include "arbiter/v1/resolver.grpc.pb.h"
#include "services/runtime/server_stream.h"

namespace arbiter::resolver {
namespace {

using Reactor = grpc::ServerBidiReactor<v1::ResolveRequest, v1::ResolveResponse>;

// A gateway has at most one job in flight for each world, and bounds its own queues, so this reads
// without pause. Results that are ready while a write is in flight go out together in the next.
class JobStream final : public ServerStream<Reactor, v1::ResolveResponse> {
 public:
  JobStream(grpc::CallbackServerContext& context, Executor& executor,
            const std::unique_ptr<Resolver>& resolver, absl::Status admission)
      : ServerStream(context, executor), resolver_(resolver), admission_(std::move(admission)) {}

 private:
  void Begin() override {
    if (resolver_ == nullptr)
      admission_.Update(absl::UnavailableError("this resolver is starting"));
    if (!admission_.ok()) Close(admission_);
    if (!closed()) StartRead(&request_);
  }

  void OnReadDone(bool ok) override {
    executor().Post([this, ok] {
      if (!ok) Close(absl::OkStatus());
      if (closed()) return;
      for (v1::Job& job : *request_.mutable_jobs()) {
        resolver_->Submit(std::move(job), [this, alive = KeepAlive()](v1::JobResult result) {
          *ready_.add_results() = std::move(result);
          if (ready_.results_size() == 1) executor().Post([this, alive] { Flush(); });
        });
      }
      StartRead(&request_);
    });
  }

  void OnWritten() override { Flush(); }

  void Flush() {
    if (writing() || ready_.results().empty()) return;
    Write(std::make_shared<v1::ResolveResponse>(std::exchange(ready_, {})), 1);
  }

  const std::unique_ptr<Resolver>& resolver_;
  absl::Status admission_;
  v1::ResolveRequest request_;
  v1::ResolveResponse ready_;
};

class Service final : public v1::ResolverService::CallbackService {
 public:
  Service(const std::unique_ptr<Resolver>& resolver, Executor& executor, auth::Key key)
      : resolver_(resolver), executor_(executor), key_(std::move(key)) {}

  Reactor* Resolve(grpc::CallbackServerContext* context) override {
    const absl::StatusOr<auth::Caller> caller = key_.Verify(AuthorizationOf(*context));
    return JobStream::Open<JobStream>(
        *context, executor_, resolver_,
        caller.ok() ? auth::RequireRole(*caller, {auth::Role::kGateway}) : caller.status());
  }

 private:
  const std::unique_ptr<Resolver>& resolver_;
  Executor& executor_;
  auth::Key key_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeGrpcService(const std::unique_ptr<Resolver>& resolver,
                                               Executor& executor, auth::Key key) {
  return std::make_unique<Service>(resolver, executor, std::move(key));
}

}  // namespace arbiter::resolver
