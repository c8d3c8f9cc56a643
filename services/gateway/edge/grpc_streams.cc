#include "services/gateway/edge/grpc_streams.h"

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status_macros.h"
#include "boost/smart_ptr/shared_ptr.hpp"
#include "google/protobuf/arena.h"
#include "protocol/errors.h"
#include "services/gateway/calls/batch.h"
#include "services/gateway/session/backlog_guard.h"
#include "services/gateway/session/credential.h"
#include "services/gateway/session/message_limits.h"
#include "services/gateway/session/messages.h"
#include "services/gateway/session/session.h"
#include "services/runtime/grpc/server_stream.h"

namespace arbiter::gateway {
namespace {

// A stream keeps reading while earlier batches are in flight, until this many commands have unsent
// results. Past that, HTTP/2's flow control slows the caller.
constexpr size_t kMaxOutstanding = 20'000;

class BatchStream final : public ServerStream<grpc::ByteBuffer> {
 public:
  BatchStream(grpc::CallbackServerContext& context, OpenStreams& streams, Gateway& gateway,
              const auth::Authenticator& authenticator)
      : ServerStream(context, streams),
        gateway_(gateway),
        deadline_(DeadlineOf(context, gateway.environment().clock)),
        authorization_(AuthorizationOf(context)),
        credential_(gateway, authenticator, context.peer(),
                    [this](const absl::Status& why) { EndWhenAnswered(why); }) {}

 private:
  struct Reply {
    size_t weight;
    std::shared_ptr<const grpc::ByteBuffer> response;  // Null until the batch is answered.
  };

  void Begin() override {
    absl::Status admitted = credential_.Accept(authorization_);
    if (admitted.ok()) {
      const v1::ExecuteBatchesRequest empty;
      admitted = Admit(*credential_.caller(), empty);
      // A caller sends whole batches again when a stream ends, but never a command that has failed.
      if (!gateway_.has_been_ready()) admitted.Update(gateway_.readiness());
      CallReport(gateway_.environment(), *credential_.caller(), empty).Finish(admitted);
    }
    if (!admitted.ok()) Close(admitted);
    Pump();
  }

  void Drain() override {
    EndWhenAnswered(absl::UnavailableError(
        "this gateway is stopping; batches without a reply were not run, and can be sent again"));
  }

  void EndWhenAnswered(const absl::Status& status) {
    if (!ending_) ending_ = status;
    Pump();
  }

  void OnWritten() override { Pump(); }

  void OnRead(const absl::Status& status) override {
    if (ending_) return;
    submitting_ = true;
    if (const absl::Status submitted = status.ok() ? Submit() : status; !submitted.ok())
      ending_ = submitted;
    submitting_ = false;
    Pump();
  }

  void OnNoMoreRequests() override { EndWhenAnswered(absl::OkStatus()); }

  absl::Status Submit() {
    if (!request_->token().empty())
      ABSL_RETURN_IF_ERROR(credential_.Accept("Bearer " + request_->token()));
    ABSL_RETURN_IF_ERROR(Admit(*credential_.caller(), *request_));
    Reply& reply = batches_.emplace_back(request_->requests_size() + 1);
    outstanding_ += reply.weight;
    auto answer = [this, alive = KeepAlive(), &reply](const std::string& bytes) {
      const grpc::Slice slice(bytes);
      reply.response = std::make_shared<const grpc::ByteBuffer>(&slice, 1);
      Pump();
    };
    std::make_shared<Batch>(gateway_, *credential_.caller(), std::move(answer), deadline_)
        ->Run(*request_);
    return absl::OkStatus();
  }

  void Pump() {
    for (; !batches_.empty() && batches_.front().response != nullptr; batches_.pop_front()) {
      outstanding_ -= batches_.front().weight;
      Write(batches_.front().response, batches_.front().weight);
    }
    if (ending_ && batches_.empty()) Close(*ending_);
    if (closed() || ending_ || submitting_ || reading() ||
        outstanding_ + backlog() >= kMaxOutstanding)
      return;
    arena_.Reset();
    request_ = google::protobuf::Arena::Create<v1::ExecuteBatchesRequest>(&arena_);
    Read(*request_);
  }

  Gateway& gateway_;
  const Micros deadline_;
  const std::string authorization_;
  Credential credential_;
  google::protobuf::Arena arena_{google::protobuf::ArenaOptions{.start_block_size = 16 << 10U}};
  v1::ExecuteBatchesRequest* request_ = nullptr;  // On the arena.
  std::deque<Reply> batches_;
  size_t outstanding_ = 0;
  bool submitting_ = false;  // A reply can come at once, while `request_` is still in use.
  std::optional<absl::Status> ending_;  // Ends the stream once earlier batches are answered.
};

// gRPC lets go of it on any thread.
grpc::Slice Borrowed(const SharedChunk& chunk) {
  using Owner = boost::shared_ptr<const Chunk>;
  return {const_cast<char*>(chunk->bytes().data()), chunk->bytes().size(),
          [](void* owner) { delete static_cast<Owner*>(owner); }, new Owner(chunk)};
}

// A filtered watcher's chunks are many and small, and quicker to copy than to borrow.
std::shared_ptr<const grpc::ByteBuffer> BufferOf(const Update& update) {
  if (update.events.size() == 1) {
    const std::array slices = {grpc::Slice(Update{update.head, {}, update.cursor}.Bytes()),
                               Borrowed(update.events.front())};
    return std::make_shared<const grpc::ByteBuffer>(slices.data(), slices.size());
  }
  const grpc::Slice slice(update.Bytes());
  return std::make_shared<const grpc::ByteBuffer>(&slice, 1);
}

class WatchStream final : public ServerStream<grpc::ByteBuffer> {
 public:
  WatchStream(grpc::CallbackServerContext& context, OpenStreams& streams, Gateway& gateway,
              const auth::Authenticator& authenticator)
      : ServerStream(context, streams),
        gateway_(gateway),
        authorization_(AuthorizationOf(context)),
        credential_(gateway, authenticator, context.peer(),
                    [this](const absl::Status& why) { Abort(why); }),
        guard_(gateway.environment()) {}

 private:
  void Begin() override {
    if (const absl::Status accepted = credential_.Accept(authorization_); !accepted.ok()) {
      Close(accepted);
      return;
    }
    ReadOnly(request_, MaxMessageBytes(credential_.caller()), TimeToSend(*credential_.caller()));
  }

  void OnRead(const absl::Status& status) override {
    const auto watch = std::make_shared<Watch>(Watch{
        .deliver = [this](const Update& update) { Deliver(update); },
        .end = [this](const absl::Status& status) { Close(status); },
        .backlog = [this] { return backlog(); },
    });
    watch_ = watch;
    const absl::Status started =
        status.ok() ? gateway_.StartWatch(*credential_.caller(), request_, watch) : status;
    if (!started.ok()) Close(started);
    // Sending the headers tells a caller who resumes a quiet world that it is connected.
    if (!closed() && !writing()) StartSendInitialMetadata();
  }

  void Drain() override {
    Close(absl::UnavailableError("this gateway is stopping; watch again from the last cursors"));
  }

  void OnClosed() override { watch_ = nullptr; }

  void Deliver(const Update& update) {
    if (const absl::Status admitted =
            guard_.Admit(*credential_.caller(), backlog(), !update.cursor.empty());
        admitted.ok()) {
      const std::shared_ptr<const grpc::ByteBuffer> buffer = BufferOf(update);
      Write(buffer, buffer->Length());
    } else {
      Abort(admitted);
    }
  }

  Gateway& gateway_;
  const std::string authorization_;
  v1::WatchRequest request_;
  Credential credential_;
  BacklogGuard guard_;
  std::shared_ptr<Watch> watch_;
};

class SessionStream final : public ServerStream<v1::SessionResponse>, public Session::Link {
 public:
  SessionStream(grpc::CallbackServerContext& context, OpenStreams& streams, Gateway& gateway,
                const auth::Authenticator& authenticator)
      : ServerStream(context, streams),
        authorization_(AuthorizationOf(context)),
        session_(std::make_shared<Session>(gateway, authenticator, *this, context.peer())) {}

 private:
  void Begin() override {
    session_->Begin(authorization_, /*header_required=*/false);
    if (closed()) return;
    StartSendInitialMetadata();
    Read(request_, session_->max_message_bytes());
  }

  void Drain() override {
    session_->Finish(absl::UnavailableError("this gateway is stopping; connect again"));
  }
  void OnClosed() override { session_->End(absl::CancelledError()); }

  void OnRead(const absl::Status& status) override {
    if (!status.ok()) {
      session_->Finish(status);
      return;
    }
    session_->OnRequest(request_);
    Read(request_, session_->max_message_bytes());
  }

  void OnNoMoreRequests() override { session_->Finish(absl::OkStatus()); }

  void SendExecuted(uint32_t id, std::string_view execute) override {
    Send(ExecutedResponse(id, execute));
  }
  void Send(v1::SessionResponse response) override {
    const size_t bytes = response.ByteSizeLong();
    Write(std::make_shared<const v1::SessionResponse>(std::move(response)), bytes);
  }
  // The update is attached as an unknown field, which is sent verbatim and needs no decoding.
  void Send(uint32_t id, const Update& update) override {
    v1::SessionResponse response;
    response.set_id(id);
    response.mutable_unknown_fields()->AddLengthDelimited(v1::SessionResponse::kWatchFieldNumber,
                                                          update.Bytes());
    Send(std::move(response));
  }
  size_t unsent() const override { return backlog(); }
  void End(const absl::Status& status, bool abruptly) override {
    abruptly ? Abort(status) : Close(status);
  }

  const std::string authorization_;
  const std::shared_ptr<Session> session_;
  v1::SessionRequest request_;
};

}  // namespace

BatchReactor* OpenBatchStream(grpc::CallbackServerContext& context, OpenStreams& streams,
                              Gateway& gateway, const auth::Authenticator& authenticator) {
  return BatchStream::Open<BatchStream>(context, streams, gateway, authenticator);
}

SessionReactor* OpenSessionStream(grpc::CallbackServerContext& context, OpenStreams& streams,
                                  Gateway& gateway, const auth::Authenticator& authenticator) {
  return SessionStream::Open<SessionStream>(context, streams, gateway, authenticator);
}

WatchReactor* OpenWatchStream(grpc::CallbackServerContext& context, OpenStreams& streams,
                              Gateway& gateway, const auth::Authenticator& authenticator) {
  return WatchStream::Open<WatchStream>(context, streams, gateway, authenticator);
}

}  // namespace arbiter::gateway
