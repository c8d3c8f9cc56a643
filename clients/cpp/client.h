// A blocking client of the gateway, for tools and tests.
//
//   Client client("127.0.0.1:7400", token);
//   absl::StatusOr<v1::ExecuteResponse> reply = client.Call(&Client::Stub::Execute, request);

#ifndef ARBITER_CLIENTS_CPP_CLIENT_H_
#define ARBITER_CLIENTS_CPP_CLIENT_H_

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "arbiter/v1/service.grpc.pb.h"
#include "grpcpp/client_context.h"

namespace arbiter::client {

absl::Status FromGrpc(const grpc::Status& status);

struct Tls {
  std::string authority;  // In PEM form. The default is the system's.
  std::string name;       // In the gateway's certificate. The default is the host of its address.
};

// Thread-safe.
class Client {
 public:
  using Stub = v1::ArbiterService::Stub;

  static constexpr std::chrono::seconds kTimeout{30};

  Client(const std::string& address, std::string token,
         const std::optional<Tls>& tls = std::nullopt);

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const Request& request,
                                std::chrono::seconds timeout = kTimeout) const {
    const std::unique_ptr<grpc::ClientContext> context = NewContext();
    context->set_deadline(std::chrono::system_clock::now() + timeout);
    Response response;
    if (absl::Status status = FromGrpc((*stub_.*method)(context.get(), request, &response));
        !status.ok())
      return status;
    return response;
  }

  // For streams, which are opened on the stub with a context that carries the token.
  Stub& stub() const { return *stub_; }
  std::unique_ptr<grpc::ClientContext> NewContext() const;

 private:
  std::unique_ptr<Stub> stub_;
  std::string token_;
};

}  // namespace arbiter::client

#endif  // ARBITER_CLIENTS_CPP_CLIENT_H_
