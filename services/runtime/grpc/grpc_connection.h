// One TCP connection to a GrpcServer, between its socket and gRPC. It does two things that gRPC has
// no setting for.
//
// gRPC buffers each message whole, under one limit for all callers, and some calls need no token in
// their header. So until a connection has shown a valid token, only a little is read from it.
//
// A stopping gRPC server closes a socket as its last call ends. If the caller is still writing, the
// kernel then resets the connection, and the caller loses replies that it has not read. So the
// socket can be kept, and read from, until the caller closes it.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_GRPC_CONNECTION_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_GRPC_CONNECTION_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "grpc/event_engine/event_engine.h"
#include "grpc/event_engine/slice_buffer.h"
#include "services/runtime/anonymous_pool.h"

namespace arbiter {

// Thread-safe. A connection never calls the socket, the pool or a callback while it holds its lock.
class GrpcConnection : public std::enable_shared_from_this<GrpcConnection> {
 public:
  using Engine = grpc_event_engine::experimental::EventEngine;

  // `on_closed` runs once, when the socket has been released.
  GrpcConnection(std::shared_ptr<Engine> engine, std::unique_ptr<Engine::Endpoint> socket,
                 std::shared_ptr<AnonymousPool> pool,
                 std::function<void(GrpcConnection*)> on_closed);

  // Call it once, before the connection is shared. The result is for gRPC to read and write.
  std::unique_ptr<Engine::Endpoint> Open();

  // Records that the connection has shown a valid token.
  void Admit();
  bool admitted() const;
  // Calls that start before Admit count against the pool's memory too.
  void OnCallStarted();
  void OnCallEnded();

  // From now on, the socket outlasts gRPC's use of it.
  void Linger();
  void Cut();

 private:
  class Endpoint;
  using Buffer = grpc_event_engine::experimental::SliceBuffer;
  using Done = absl::AnyInvocable<void(absl::Status)>;

  // Like Endpoint's methods: true if the operation finished at once, and `done` is then not called.
  bool Read(Done done, Buffer* buffer, Engine::Endpoint::ReadArgs args);
  bool Write(Done done, Buffer* data, Engine::Endpoint::WriteArgs args);
  // gRPC has finished with the connection.
  void Release();

  // Returns whether the read finished at once. If not, OnRead follows, unless the socket is gone.
  bool ReadSocket(Engine::Endpoint::ReadArgs args = {});
  void ReadSoon();
  void OnRead(const absl::Status& status);
  // Gives what was read to the reader that is waiting, and returns its callback, if there is one.
  Done Deliver();
  void Fail(Done done) const;
  // Returns whether reading was paused.
  bool Unpause() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void CutAfter(Engine::Duration time) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void CancelTimer() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::shared_ptr<Engine> engine_;
  const std::shared_ptr<AnonymousPool> pool_;
  const std::function<void(GrpcConnection*)> on_closed_;
  AnonymousPool::Id member_ = 0;
  Buffer incoming_;  // Owned by the one socket read that is in progress.

  mutable absl::Mutex mutex_;
  std::shared_ptr<Engine::Endpoint> socket_ ABSL_GUARDED_BY(mutex_);  // Null after Cut.
  std::optional<Engine::TaskHandle> timer_ ABSL_GUARDED_BY(mutex_);
  Done reader_ ABSL_GUARDED_BY(mutex_);
  Buffer* destination_ ABSL_GUARDED_BY(mutex_) = nullptr;
  // Bytes read without a token, since the connection last had no open call.
  int64_t received_ ABSL_GUARDED_BY(mutex_) = 0;
  int calls_ ABSL_GUARDED_BY(mutex_) = 0;
  bool admitted_ ABSL_GUARDED_BY(mutex_) = false;
  bool paused_ ABSL_GUARDED_BY(mutex_) = false;
  bool reading_ ABSL_GUARDED_BY(mutex_) = false;
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;
  bool lingers_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_GRPC_CONNECTION_H_
