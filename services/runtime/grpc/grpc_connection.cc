#include "services/runtime/grpc/grpc_connection.h"

#include <chrono>
#include <utility>

namespace arbiter {
namespace {

// Room for a TLS handshake, headers and a player's largest message.
constexpr int64_t kMaxAnonymousBytes = int64_t{256} << 10U;
// A large message can arrive before the token ahead of it has been checked. So past the limit,
// reading pauses for up to this long to wait for the check.
constexpr std::chrono::seconds kLongestPause(5);
constexpr std::chrono::seconds kLongestLinger(5);
// Roughly the memory that gRPC itself uses for each connection and each call.
constexpr int64_t kConnectionBytes = int64_t{16} << 10U;
constexpr int64_t kCallBytes = int64_t{16} << 10U;

}  // namespace

class GrpcConnection::Endpoint final : public Engine::Endpoint {
 public:
  Endpoint(std::shared_ptr<GrpcConnection> connection, const Engine::Endpoint& socket)
      : connection_(std::move(connection)),
        peer_(socket.GetPeerAddress()),
        local_(socket.GetLocalAddress()) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): shared_from_this cannot throw, as this owns it.
  ~Endpoint() override { connection_->Release(); }

  bool Read(Done done, Buffer* buffer, ReadArgs args) override {
    return connection_->Read(std::move(done), buffer, args);
  }
  bool Write(Done done, Buffer* data, WriteArgs args) override {
    return connection_->Write(std::move(done), data, std::move(args));
  }
  const Engine::ResolvedAddress& GetPeerAddress() const override { return peer_; }
  const Engine::ResolvedAddress& GetLocalAddress() const override { return local_; }
  std::shared_ptr<TelemetryInfo> GetTelemetryInfo() const override { return nullptr; }

 private:
  const std::shared_ptr<GrpcConnection> connection_;
  const Engine::ResolvedAddress peer_;
  const Engine::ResolvedAddress local_;
};

GrpcConnection::GrpcConnection(std::shared_ptr<Engine> engine,
                               std::unique_ptr<Engine::Endpoint> socket,
                               std::shared_ptr<AnonymousPool> pool,
                               std::function<void(GrpcConnection*)> on_closed)
    : engine_(std::move(engine)),
      pool_(std::move(pool)),
      on_closed_(std::move(on_closed)),
      socket_(std::move(socket)) {}

std::unique_ptr<GrpcConnection::Engine::Endpoint> GrpcConnection::Open() {
  absl::ReleasableMutexLock lock(mutex_);
  auto endpoint = std::make_unique<Endpoint>(shared_from_this(), *socket_);
  lock.Release();
  member_ = pool_->Join([weak = weak_from_this()] {
    if (const auto self = weak.lock(); self != nullptr && !self->admitted()) self->Cut();
  });
  pool_->Charge(member_, kConnectionBytes);
  return endpoint;
}

void GrpcConnection::Admit() {
  absl::ReleasableMutexLock lock(mutex_);
  if (std::exchange(admitted_, true)) return;
  const bool was_paused = Unpause();
  lock.Release();
  pool_->Leave(member_);
  if (was_paused) ReadSoon();
}

bool GrpcConnection::admitted() const {
  const absl::MutexLock lock(mutex_);
  return admitted_;
}

void GrpcConnection::OnCallStarted() {
  absl::ReleasableMutexLock lock(mutex_);
  ++calls_;
  lock.Release();
  pool_->Charge(member_, kCallBytes);
}

// With no call open, gRPC holds no message. So a health checker can keep its connection for ever.
void GrpcConnection::OnCallEnded() {
  absl::ReleasableMutexLock lock(mutex_);
  const bool is_idle = --calls_ == 0;
  const int64_t freed = is_idle ? std::exchange(received_, 0) : 0;
  const bool was_paused = is_idle && Unpause();
  lock.Release();
  pool_->Charge(member_, -kCallBytes - freed);
  if (was_paused) ReadSoon();
}

void GrpcConnection::Linger() {
  const absl::MutexLock lock(mutex_);
  lingers_ = admitted_;
}

// Destroying the socket fails its read and its write, if any are under way.
void GrpcConnection::Cut() {
  absl::ReleasableMutexLock lock(mutex_);
  std::shared_ptr<Engine::Endpoint> socket = std::move(socket_);
  CancelTimer();
  Done reader = std::exchange(reader_, nullptr);
  lock.Release();
  if (socket == nullptr) return;
  socket = nullptr;
  Fail(std::move(reader));
  pool_->Leave(member_);
  on_closed_(this);
}

bool GrpcConnection::Read(Done done, Buffer* buffer, Engine::Endpoint::ReadArgs args) {
  absl::ReleasableMutexLock lock(mutex_);
  if (socket_ == nullptr) {
    lock.Release();
    Fail(std::move(done));
    return false;
  }
  reader_ = std::move(done);
  destination_ = buffer;
  // The size hint comes from the untrusted caller, and the socket would reserve that much memory.
  if (!admitted_) args = {};
  const bool pauses = paused_ = !admitted_ && received_ >= kMaxAnonymousBytes;
  reading_ = true;
  if (pauses) CutAfter(kLongestPause);
  lock.Release();
  return !pauses && ReadSocket(args) && Deliver() != nullptr;
}

bool GrpcConnection::Write(Done done, Buffer* data, Engine::Endpoint::WriteArgs args) {
  absl::ReleasableMutexLock lock(mutex_);
  const std::shared_ptr<Engine::Endpoint> socket = socket_;
  writing_ = true;
  lock.Release();
  if (socket == nullptr) {
    Fail(std::move(done));
    return false;
  }
  const auto end_write = [self = shared_from_this()] {
    const absl::MutexLock later(self->mutex_);
    self->writing_ = false;
  };
  const bool is_done = socket->Write(
      [end_write, done = std::move(done)](absl::Status status) mutable {
        end_write();
        done(std::move(status));
      },
      data, std::move(args));
  if (is_done) end_write();
  return is_done;
}

// A write in progress holds gRPC's buffer, and only closing the socket releases the buffer.
void GrpcConnection::Release() {
  absl::ReleasableMutexLock lock(mutex_);
  const bool lingers = lingers_ && !writing_ && socket_ != nullptr;
  if (lingers) CutAfter(kLongestLinger);
  const bool was_reading = std::exchange(reading_, true);
  Done reader = std::exchange(reader_, nullptr);
  destination_ = nullptr;
  lock.Release();
  Fail(std::move(reader));
  if (!lingers) {
    Cut();
    return;
  }
  if (!was_reading) ReadSoon();
}

bool GrpcConnection::ReadSocket(Engine::Endpoint::ReadArgs args) {
  absl::ReleasableMutexLock lock(mutex_);
  const std::shared_ptr<Engine::Endpoint> socket = socket_;
  lock.Release();
  return socket != nullptr &&
         socket->Read(
             [self = shared_from_this()](const absl::Status& status) { self->OnRead(status); },
             &incoming_, args);
}

void GrpcConnection::ReadSoon() {
  engine_->Run([self = shared_from_this()] {
    if (self->ReadSocket()) self->OnRead(absl::OkStatus());
  });
}

void GrpcConnection::OnRead(const absl::Status& status) {
  if (!status.ok()) {
    Cut();
  } else if (Done reader = Deliver()) {
    reader(status);
  } else {
    incoming_.Clear();
    ReadSoon();
  }
}

GrpcConnection::Done GrpcConnection::Deliver() {
  absl::ReleasableMutexLock lock(mutex_);
  if (reader_ == nullptr) return nullptr;
  const int64_t anonymous = admitted_ ? 0 : static_cast<int64_t>(incoming_.Length());
  received_ += anonymous;
  reading_ = false;
  destination_->Swap(incoming_);
  Done reader = std::exchange(reader_, nullptr);
  lock.Release();
  if (anonymous > 0) pool_->Charge(member_, anonymous);
  return reader;
}

bool GrpcConnection::Unpause() {
  if (paused_) CancelTimer();
  return std::exchange(paused_, false);
}

void GrpcConnection::CutAfter(Engine::Duration time) {
  CancelTimer();
  timer_ = engine_->RunAfter(time, [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->Cut();
  });
}

// The engine aborts if it is destroyed with a timer waiting.
void GrpcConnection::CancelTimer() {
  if (timer_) engine_->Cancel(*std::exchange(timer_, std::nullopt));
}

void GrpcConnection::Fail(Done done) const {
  if (done == nullptr) return;
  engine_->Run([done = std::move(done)]() mutable {
    done(absl::UnavailableError("the connection is closed"));
  });
}

}  // namespace arbiter
