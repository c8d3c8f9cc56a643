// The server's end of a streaming call, moved onto an executor.
//
// gRPC calls a reactor on its own threads. Each reaction here only posts to the executor, so a
// subclass needs no lock. The stream owns itself until gRPC is done with it, and work that can
// outlast the call holds a shared pointer. Finish is called exactly once.
//
// gRPC takes one message at a time. So that each need not cross between threads, those that are
// waiting are handed over as a burst, which belongs to gRPC's threads until it has been written.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_SERVER_STREAM_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_SERVER_STREAM_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "grpcpp/grpcpp.h"
#include "services/runtime/executor.h"
#include "services/runtime/grpc/grpc_call.h"
#include "services/runtime/grpc/grpc_methods.h"
#include "services/runtime/grpc/open_streams.h"

namespace arbiter {

template <typename Response>
class ServerStream : public GrpcReactor<Response>, public OpenStreams::Stream {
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
  // Called when a read ends, with OK or the reason that the request is unusable. Neither this nor
  // OnNoMoreRequests is called once the stream is closed.
  virtual void OnRead(const absl::Status& status) = 0;
  // Called instead of OnRead when the caller will send no more.
  virtual void OnNoMoreRequests() { Close(RequestMissing()); }
  // Some messages have gone out.
  virtual void OnWritten() {}
  // Nothing more will be written.
  virtual void OnClosed() {}

  Executor& executor() const { return streams_.executor(); }
  std::shared_ptr<void> KeepAlive() const { return self_; }
  bool closed() const { return ending_.has_value(); }
  bool reading() const { return reading_; }
  bool writing() const { return !burst_.empty(); }
  // The total weight of the unsent messages.
  size_t backlog() const { return backlog_; }

  // Leave `request` alone until OnRead, since it is parsed on one of gRPC's threads.
  void Read(google::protobuf::Message& request,
            size_t max_bytes = std::numeric_limits<size_t>::max()) {
    if (closed()) return;
    request_ = &request;
    max_request_bytes_ = max_bytes;
    reading_ = true;
    this->StartRead(&bytes_);
  }

  // Reads a call's only request. The call ends with an error if that takes longer than `time`.
  void ReadOnly(google::protobuf::Message& request, size_t max_bytes, std::chrono::seconds time) {
    Read(request, max_bytes);
    executor().After(time, [weak = std::weak_ptr(self_), time] {
      if (const auto stream = weak.lock(); stream != nullptr && stream->reading())
        stream->Close(RequestTooSlow(time));
    });
  }

  void Write(std::shared_ptr<const Response> response, size_t weight) {
    if (closed()) return;
    backlog_ += weight;
    queue_.emplace_back(std::move(response), weight);
    if (!writing()) StartBurst();
  }

  // Ends the call once all that is queued has gone out. A caller that stops reading is cancelled.
  void Close(absl::Status status) {
    if (closed()) return;
    ending_ = std::move(status);
    OnClosed();
    writing() ? CancelIfStalled() : this->Finish(ToGrpc(*ending_, context_));
  }

  // Ends the call, dropping all but the burst in flight.
  void Abort(absl::Status status) {
    queue_.clear();
    Close(std::move(status));
  }

 private:
  using Weighed = std::pair<std::shared_ptr<const Response>, size_t>;

  static constexpr std::chrono::seconds kTimeToRead{30};
  static constexpr size_t kBurstWeight = size_t{64} << 10U;

  void StartBurst() {
    for (burst_weight_ = 0; !queue_.empty() && burst_weight_ < kBurstWeight; queue_.pop_front())
      burst_weight_ += burst_.emplace_back(std::move(queue_.front())).second;
    started_ = 0;
    WriteNext();
  }

  // The messages of a burst share packets.
  void WriteNext() {
    const Response* response = burst_[started_++].first.get();
    grpc::WriteOptions options;
    if (started_ < burst_.size()) options.set_buffer_hint();
    this->StartWrite(response, options);
  }

  void CancelIfStalled() {
    executor().After(kTimeToRead, [weak = std::weak_ptr(self_), done = writes_done_] {
      // With a write in flight, the call has not finished, so its context is still there.
      if (const auto stream = weak.lock(); stream != nullptr && stream->writing())
        stream->writes_done_ == done ? stream->context_.TryCancel() : stream->CancelIfStalled();
    });
  }

  void OnReadDone(bool ok) final {
    executor().Post(
        [this, ok,
         status = ok ? ParseRequest(bytes_, *request_, max_request_bytes_) : absl::OkStatus()] {
          reading_ = false;
          if (!closed()) ok ? OnRead(status) : OnNoMoreRequests();
        });
  }

  void OnWriteDone(bool ok) final {
    if (ok && started_ < burst_.size()) {
      WriteNext();
      return;
    }
    executor().Post([this, ok] {
      if (!ok) Abort(absl::CancelledError());
      backlog_ -= burst_weight_;
      burst_.clear();
      if (!queue_.empty()) {
        StartBurst();
      } else if (closed()) {
        this->Finish(ToGrpc(*ending_, context_));
      }
      ++writes_done_;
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
  std::deque<Weighed> queue_;
  std::vector<Weighed> burst_;
  size_t burst_weight_ = 0;
  size_t started_ = 0;  // How many of the burst's messages gRPC has been given.
  size_t backlog_ = 0;
  uint64_t writes_done_ = 0;
  grpc::ByteBuffer bytes_;
  google::protobuf::Message* request_ = nullptr;
  size_t max_request_bytes_ = 0;
  bool reading_ = false;
  std::optional<absl::Status> ending_;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_SERVER_STREAM_H_
