// A gRPC service whose methods read their own requests.
//
// A generated service buffers a unary call's whole request before its handler can look at the
// token, and reports a message that cannot be parsed as the end of its stream. On the wire, every
// kind of call is a bidirectional stream. So here each method is one, with requests as bytes.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_GRPC_METHODS_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_GRPC_METHODS_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/message.h"
#include "grpcpp/grpcpp.h"
#include "grpcpp/impl/proto_utils.h"
#include "grpcpp/impl/server_callback_handlers.h"
#include "grpcpp/impl/service_type.h"
#include "services/runtime/value_count.h"

namespace arbiter {

template <typename Response>
using GrpcReactor = grpc::ServerBidiReactor<grpc::ByteBuffer, Response>;

class GrpcMethods : public grpc::Service {
 public:
  // As in "arbiter.v1.ArbiterService".
  explicit GrpcMethods(std::string_view service) : service_(service) {}

  // `open` runs on gRPC's threads, as soon as a call's headers have come.
  template <typename Response>
  void Add(std::string_view method,
           std::function<GrpcReactor<Response>*(grpc::CallbackServerContext*)> open) {
    const int index = static_cast<int>(paths_.size());
    const std::string& path = paths_.emplace_back(absl::StrCat("/", service_, "/", method));
    AddMethod(new grpc::internal::RpcServiceMethod(
        path.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING, nullptr));
    MarkMethodRawCallback(
        index,
        new grpc::internal::CallbackBidiHandler<grpc::ByteBuffer, Response>(std::move(open)));
  }

 private:
  const std::string service_;
  std::deque<std::string> paths_;
};

// An error is INVALID_ARGUMENT. The bytes are freed either way.
inline absl::Status ParseRequest(grpc::ByteBuffer& bytes, google::protobuf::Message& request,
                                 size_t max_bytes = std::numeric_limits<size_t>::max()) {
  if (bytes.Length() > max_bytes) {
    bytes.Clear();
    return absl::InvalidArgumentError(
        absl::StrCat("the message is past the limit of ", max_bytes, " bytes"));
  }
  if (bytes.Length() >= kSmallestCountedBytes) {
    absl::Status counted = [&] {
      grpc::ProtoBufferReader reader(&bytes);
      return CheckValueCount(reader, *request.GetDescriptor());
    }();
    if (!counted.ok()) {
      bytes.Clear();
      return counted;
    }
  }
  if (grpc::SerializationTraits<google::protobuf::Message>::Deserialize(&bytes, &request).ok())
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the message cannot be parsed as ", request.GetTypeName(),
                   "; it is malformed, is nested too deeply or has text that is not UTF-8"));
}

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_GRPC_METHODS_H_
