#include "services/gateway/edge/grpc_unary.h"

#include <utility>

#include "absl/synchronization/mutex.h"
#include "grpc/event_engine/event_engine.h"
#include "services/gateway/session/message_limits.h"
#include "services/runtime/grpc/grpc_call.h"

namespace arbiter::gateway {
namespace {

using google::protobuf::Message;
using grpc_event_engine::experimental::EventEngine;

// A cancellable timer. The executor's cannot be cancelled, so a busy gateway would keep millions.
class Timeout {
 public:
  void Start(std::chrono::seconds time, Task on_timeout) {
    const absl::MutexLock lock(state_->mutex);
    state_->on_timeout = std::move(on_timeout);
    timer_ = engine_->RunAfter(time, [state = state_, number = ++state_->number] {
      const absl::MutexLock later(state->mutex);
      if (state->number == number && state->on_timeout != nullptr)
        std::exchange(state->on_timeout, nullptr)();
    });
  }

  // Returns whether the timer was still pending. Either way, its task is not running afterwards.
  bool Stop() {
    const absl::MutexLock lock(state_->mutex);
    if (std::exchange(state_->on_timeout, nullptr) == nullptr) return false;
    engine_->Cancel(timer_);
    return true;
  }

 private:
  struct State {
    absl::Mutex mutex;
    Task on_timeout;
    int number = 0;
  };

  const std::shared_ptr<EventEngine> engine_ =
      grpc_event_engine::experimental::GetDefaultEventEngine();
  const std::shared_ptr<State> state_ = std::make_shared<State>();
  EventEngine::TaskHandle timer_ = EventEngine::TaskHandle::kInvalid;
};

// Only `serve` runs on the executor. Each step hands the call on to the next, so none needs a lock.
class UnaryCall final : public GrpcReactor<Message> {
 public:
  UnaryCall(grpc::CallbackServerContext& context, const auth::Authenticator& authenticator,
            const UnaryMethod& method)
      : context_(context),
        method_(method),
        caller_(authenticator.Identify(AuthorizationOf(context), [&] { return context.peer(); })) {
    if (!caller_.ok()) {
      Fail(caller_.status());
      return;
    }
    StartRead(&bytes_);
    const std::chrono::seconds time = TimeToSend(*caller_);
    timeout_.Start(time, [this, time] { Fail(RequestTooSlow(time)); });
  }

 private:
  void OnReadDone(bool ok) override {
    if (!timeout_.Stop()) return;
    request_.reset(method_.request_prototype.New());
    const absl::Status read =
        ok ? ParseRequest(bytes_, *request_, MaxMessageBytes(&*caller_)) : RequestMissing();
    if (!read.ok()) {
      Fail(read);
      return;
    }
    method_.executor.Post([this] {
      method_.serve(*caller_, *request_, context_, std::bind_front(&UnaryCall::Answer, this));
    });
  }

  void Answer(absl::StatusOr<std::unique_ptr<Message>> reply) {
    if (!reply.ok()) {
      Fail(reply.status());
      return;
    }
    response_ = *std::move(reply);
    timeout_.Start(kLongestTransfer, [this] { context_.TryCancel(); });
    StartWriteAndFinish(response_.get(), {}, grpc::Status::OK);
  }

  void Fail(const absl::Status& why) { Finish(ToGrpc(why, context_)); }

  void OnDone() override {
    timeout_.Stop();
    delete this;
  }

  grpc::CallbackServerContext& context_;
  const UnaryMethod& method_;
  const absl::StatusOr<auth::Caller> caller_;
  grpc::ByteBuffer bytes_;
  std::unique_ptr<Message> request_;
  std::unique_ptr<Message> response_;
  Timeout timeout_;
};

}  // namespace

GrpcReactor<Message>* OpenUnaryCall(grpc::CallbackServerContext& context,
                                    const auth::Authenticator& authenticator,
                                    const UnaryMethod& method) {
  return new UnaryCall(context, authenticator, method);
}

}  // namespace arbiter::gateway
