// The server's end of a streaming call, moved onto an executor.
//
// gRPC calls a reactor on its own threads. Each reaction here only posts to the executor, so a
// subclass needs no lock. The stream owns itself until gRPC is done with it, and work that can
// outlast the call holds a shared pointer. At most one write is in flight, and Finish is called
// exactly once.

#ifndef ARBITER_SERVICES_RUNTIME_SERVER_STREAM_H_
#define ARBITER_SERVICES_RUNTIME_SERVER_STREAM_H_

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "grpcpp/grpcpp.h"
#include "services/runtime/executor.h"
#include "services/runtime/grpc_server.h"
#include "services/runtime/open_streams.h"

namespace arbiter {

template <typename Reactor, typename Response>
class ServerStream : public Reactor, public OpenStreams::Stream {
 public:
  // Makes a `Stream`, and calls its Begin on the executor.
  template <typename Stream, typename... Args>
  static Stream* Open(Args&&... args) {
    auto stream = std::make_shared<Stream>(std::forward<Args>(args)...);
    stream->self_ = stream;
    stream->executor().Post([stream] {
      static_cast<ServerStream&>(*stream).Begin();
      stream->streams_.Add(*stream);
    });
    return stream.get();
  }

 protected:
  ServerStream(grpc::CallbackServerContext& context, OpenStreams& streams)
      : context_(context), streams_(streams) {}

  virtual void Begin() = 0;
  // A write has gone out.
  virtual void OnWritten() {}
  // Nothing more will be written.
  virtual void OnClosed() {}

  Executor& executor() const { return streams_.executor(); }
  std::shared_ptr<void> KeepAlive() const { return self_; }
  bool closed() const { return ending_.has_value(); }
  bool writing() const { return !queue_.empty(); }
  // The weight of all that has not gone out.
  size_t backlog() const { return backlog_; }

  void Write(std::shared_ptr<const Response> response, size_t weight) {
    if (closed()) return;
    backlog_ += weight;
    queue_.emplace_back(std::move(response), weight);
    if (queue_.size() == 1) this->StartWrite(queue_.front().first.get());
  }

  // Ends the call once all that is queued has gone out.
  void Close(absl::Status status) {
    if (closed()) return;
    ending_ = std::move(status);
    OnClosed();
    if (queue_.empty()) this->Finish(ToGrpc(*ending_, context_));
  }

  // Ends the call, dropping all but the write in flight. A caller that does not read even that is
  // soon cancelled.
  void Abort(absl::Status status) {
    if (queue_.size() > 1) queue_.resize(1);
    Close(std::move(status));
    if (queue_.empty()) return;
    executor().After(kTimeToRead, [weak = std::weak_ptr(self_)] {
      // With a write in flight, the call has not finished, so its context is still there.
      if (const auto stream = weak.lock(); stream != nullptr && stream->writing())
        stream->context_.TryCancel();
    });
  }

 private:
  static constexpr std::chrono::seconds kTimeToRead{30};

  void OnWriteDone(bool ok) final {
    executor().Post([this, ok] {
      if (!ok) Abort(absl::CancelledError());
      backlog_ -= queue_.front().second;
      queue_.pop_front();
      if (!queue_.empty()) {
        // Messages that are waiting together share a packet.
        grpc::WriteOptions options;
        if (queue_.size() > 1) options.set_buffer_hint();
        this->StartWrite(queue_.front().first.get(), options);
      } else if (closed()) {
        this->Finish(ToGrpc(*ending_, context_));
      }
      if (!closed()) OnWritten();
    });
  }

  void OnCancel() final {
    executor().Post([this] { Abort(absl::CancelledError()); });
  }

  void OnDone() final {
    executor().Post([this] {
      streams_.Remove(*this);
      self_.reset();
    });
  }

  grpc::CallbackServerContext& context_;
  OpenStreams& streams_;
  std::shared_ptr<ServerStream> self_;
  std::deque<std::pair<std::shared_ptr<const Response>, size_t>> queue_;
  size_t backlog_ = 0;
  std::optional<absl::Status> ending_;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_SERVER_STREAM_H_
