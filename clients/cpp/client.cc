#include "clients/cpp/client.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/grpcpp.h"

namespace arbiter::client {

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

Client::Client(const std::string& address, std::string token, const std::optional<Tls>& tls)
    : token_(std::move(token)) {
  // gRPC aborts on a header that it cannot send, and a pasted token may have a line break in it.
  std::erase_if(token_, [](char c) { return !absl::ascii_isgraph(c); });
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetMaxReceiveMessageSize(-1);  // For exports and packs.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  if (tls && !tls->name.empty()) arguments.SetSslTargetNameOverride(tls->name);
  stub_ = v1::ArbiterService::NewStub(
      grpc::CreateCustomChannel(address,
                                tls ? grpc::SslCredentials({.pem_root_certs = tls->authority})
                                    : grpc::InsecureChannelCredentials(),
                                arguments));
}

std::unique_ptr<grpc::ClientContext> Client::NewContext() const {
  auto context = std::make_unique<grpc::ClientContext>();
  if (!token_.empty()) context->AddMetadata("authorization", absl::StrCat("Bearer ", token_));
  return context;
}

}  // namespace arbiter::client
