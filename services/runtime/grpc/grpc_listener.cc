#include "services/runtime/grpc/grpc_listener.h"

#include <netdb.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "absl/synchronization/mutex.h"
#include "absl/synchronization/notification.h"
#include "grpc/event_engine/endpoint_config.h"
#include "grpc/event_engine/memory_allocator.h"
#include "grpcpp/support/server_interceptor.h"
#include "services/runtime/anonymous_pool.h"
#include "services/runtime/grpc/grpc_connection.h"

namespace arbiter {
namespace {

namespace events = grpc_event_engine::experimental;
using Engine = events::EventEngine;
using Found = std::vector<std::shared_ptr<GrpcConnection>>;

// A connection's key is its peer's address, without a zone, and port.
std::string KeyOf(std::string_view host, std::string_view port) {
  if (host.find('.') != std::string_view::npos) absl::ConsumePrefix(&host, "::ffff:");
  return absl::StrCat(host.substr(0, host.find('%')), " ", port);
}

std::string KeyOf(const Engine::ResolvedAddress& peer) {
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  getnameinfo(peer.address(), peer.size(), host.data(), host.size(), port.data(), port.size(),
              NI_NUMERICHOST | NI_NUMERICSERV);
  return KeyOf(host.data(), port.data());
}

// gRPC names a peer as in "ipv4:127.0.0.1:5000" or "ipv6:%5B::1%5D:5000".
std::string KeyOf(std::string_view peer) {
  const std::string address =
      absl::StrReplaceAll(peer.substr(peer.find(':') + 1), {{"%5B", ""}, {"%5D", ""}});
  const size_t colon = address.rfind(':');
  return KeyOf(address.substr(0, colon), address.substr(colon + 1));
}

// The open connections. gRPC's threads can outlive the listener, so they share ownership of this.
class Connections {
 public:
  void Add(const std::string& key, std::shared_ptr<GrpcConnection> connection) {
    const absl::MutexLock lock(mutex_);
    open_.emplace(key, std::move(connection));
  }

  void Remove(const std::string& key, const GrpcConnection* connection) {
    const absl::MutexLock lock(mutex_);
    const auto [first, last] = open_.equal_range(key);
    const auto found = std::find_if(
        first, last, [&](const auto& each) { return each.second.get() == connection; });
    if (found != last) open_.erase(found);
  }

  // One peer port can have a connection to each of this machine's addresses, so several can match.
  Found Of(std::string_view peer) const {
    const std::string key = KeyOf(peer);
    Found found;
    const absl::MutexLock lock(mutex_);
    for (auto [each, last] = open_.equal_range(key); each != last; ++each)
      found.push_back(each->second);
    return found;
  }

  // Waits for every connection to close, and returns any that are still open at the deadline.
  Found AwaitNone(absl::Time deadline) const {
    Found found;
    const absl::MutexLock lock(mutex_);
    mutex_.AwaitWithDeadline(
        absl::Condition(+[](const Map* open) { return open->empty(); }, &open_), deadline);
    for (const auto& [key, connection] : open_) found.push_back(connection);
    return found;
  }

 private:
  using Map = absl::btree_multimap<std::string, std::shared_ptr<GrpcConnection>>;

  mutable absl::Mutex mutex_;
  Map open_ ABSL_GUARDED_BY(mutex_);
};

// An interceptor lives as long as its call, whichever service handles the call.
class AnonymousCall final : public grpc::experimental::Interceptor {
 public:
  explicit AnonymousCall(Found connections) : connections_(std::move(connections)) {
    for (const auto& connection : connections_) connection->OnCallStarted();
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): shared_from_this cannot fail, since this owns them.
  ~AnonymousCall() override {
    for (const auto& connection : connections_) connection->OnCallEnded();
  }

  void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override { batch->Proceed(); }

 private:
  const Found connections_;
};

class AnonymousCalls final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  explicit AnonymousCalls(std::shared_ptr<Connections> connections)
      : connections_(std::move(connections)) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* call) override {
    Found found = connections_->Of(call->server_context()->peer());
    std::erase_if(found, [](const auto& connection) { return connection->admitted(); });
    return found.empty() ? nullptr : new AnonymousCall(std::move(found));
  }

 private:
  const std::shared_ptr<Connections> connections_;
};

class SocketConfig final : public events::EndpointConfig {
 public:
  explicit SocketConfig(const grpc::ResourceQuota& quota) : quota_(quota) {}

  // With gRPC's default, a second server would share the port and silently take half of the calls.
  std::optional<int> GetInt(std::string_view key) const override {
    return key == GRPC_ARG_ALLOW_REUSEPORT ? std::optional(0) : std::nullopt;
  }
  std::optional<std::string_view> GetString(std::string_view) const override { return {}; }
  void* GetVoidPointer(std::string_view key) const override {
    return key == GRPC_ARG_RESOURCE_QUOTA ? quota_.c_resource_quota() : nullptr;
  }

 private:
  const grpc::ResourceQuota& quota_;
};

// A socket allocates from the quota in its configuration, and has no use for these.
class NoAllocators final : public events::MemoryAllocatorFactory {
 public:
  events::MemoryAllocator CreateMemoryAllocator(std::string_view) override { return {}; }
};

class Listener final : public GrpcListener {
 public:
  Listener(grpc::ServerBuilder& builder, std::shared_ptr<grpc::ServerCredentials> credentials,
           const grpc::ResourceQuota& quota)
      : config_(quota) {
    builder.experimental().AddPassiveListener(std::move(credentials), server_);
    std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> factories;
    factories.push_back(std::make_unique<AnonymousCalls>(connections_));
    builder.experimental().SetInterceptorCreators(std::move(factories));
  }
  ~Listener() override { StopListening(); }

  absl::StatusOr<uint16_t> Listen(const HostPort& address) override {
    ABSL_ASSIGN_OR_RETURN(
        listener_,
        engine_->CreateListener([this](std::unique_ptr<Engine::Endpoint> socket,
                                       events::MemoryAllocator) { Accept(std::move(socket)); },
                                [this](const absl::Status&) { stopped_.Notify(); }, config_,
                                std::make_unique<NoAllocators>()));
    ABSL_ASSIGN_OR_RETURN(const uint16_t port, Bind(address));
    ABSL_RETURN_IF_ERROR(listener_->Start());
    return port;
  }

  void Admit(std::string_view peer) override {
    for (const auto& connection : connections_->Of(peer)) connection->Admit();
  }

  void StopListening() override {
    if (listener_ == nullptr) return;
    listener_ = nullptr;
    stopped_.WaitForNotification();
    for (const auto& connection : connections_->AwaitNone(absl::InfinitePast()))
      connection->Linger();
  }

  void CloseConnections(absl::Time deadline) override {
    for (const auto& connection : connections_->AwaitNone(deadline)) connection->Cut();
  }

 private:
  // A name such as localhost can have addresses that this machine cannot use. Binding one is
  // enough.
  absl::StatusOr<uint16_t> Bind(const HostPort& address) {
    const addrinfo hints = {.ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (const int error = getaddrinfo(address.host.c_str(), nullptr, &hints, &first); error != 0) {
      return absl::FailedPreconditionError(
          absl::StrCat("cannot listen on ", address.ToString(), ": ", gai_strerror(error)));
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(first, freeaddrinfo);
    std::optional<uint16_t> port;
    for (const addrinfo* each = first; each != nullptr; each = each->ai_next) {
      // IPv4 and IPv6 have the port in the same place.
      reinterpret_cast<sockaddr_in*>(each->ai_addr)->sin_port = htons(port.value_or(address.port));
      const absl::StatusOr<int> bound = listener_->Bind({each->ai_addr, each->ai_addrlen});
      if (bound.ok()) port = static_cast<uint16_t>(*bound);
    }
    if (port) return *port;
    return absl::FailedPreconditionError(
        absl::StrCat("cannot listen on ", address.ToString(), "; is the port in use?"));
  }

  void Accept(std::unique_ptr<Engine::Endpoint> socket) {
    const std::string key = KeyOf(socket->GetPeerAddress());
    const auto connection = std::make_shared<GrpcConnection>(
        engine_, std::move(socket), pool_,
        [connections = connections_, key](const GrpcConnection* closed) {
          connections->Remove(key, closed);
        });
    connections_->Add(key, connection);
    // After an error the endpoint is destroyed, which closes the connection.
    std::ignore = server_->AcceptConnectedEndpoint(connection->Open());
  }

  const std::shared_ptr<Engine> engine_ = events::GetDefaultEventEngine();
  const std::shared_ptr<AnonymousPool> pool_ = std::make_shared<AnonymousPool>();
  const std::shared_ptr<Connections> connections_ = std::make_shared<Connections>();
  const SocketConfig config_;
  std::unique_ptr<grpc::experimental::PassiveListener> server_;
  std::unique_ptr<Engine::Listener> listener_;
  absl::Notification stopped_;
};

}  // namespace

std::unique_ptr<GrpcListener> GrpcListener::Make(
    grpc::ServerBuilder& builder, std::shared_ptr<grpc::ServerCredentials> credentials,
    const grpc::ResourceQuota& quota) {
  return std::make_unique<Listener>(builder, std::move(credentials), quota);
}

}  // namespace arbiter
