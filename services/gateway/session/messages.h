// A session's messages as bytes, for the transports other than gRPC. Parsing touches nothing else,
// so it can run on a worker.

#ifndef ARBITER_SERVICES_GATEWAY_SESSION_MESSAGES_H_
#define ARBITER_SERVICES_GATEWAY_SESSION_MESSAGES_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "arbiter/v1/service.pb.h"
#include "services/gateway/watch/update.h"

namespace arbiter::gateway {

enum class WireFormat : uint8_t { kBinary, kJson };

struct ParsedRequest {
  v1::SessionRequest request;  // After an error, only its `id` counts, if that could be read.
  absl::Status status;
};

ParsedRequest ParseMessage(WireFormat format, std::string_view bytes);
// The same, into a message that may be on an arena.
absl::Status ParseMessage(WireFormat format, std::string_view bytes, v1::SessionRequest& request);
// The body of a POST, as the field `call` of a request whose `id` is 1.
ParsedRequest ParseBody(std::string_view json, const google::protobuf::FieldDescriptor& call);

// The response whose field `execute` has this encoding.
v1::SessionResponse ExecutedResponse(uint32_t id, std::string_view execute);

std::string EncodeMessage(WireFormat format, v1::SessionResponse response);
// As a response with this `id`, and with `update` as its field `watch`.
std::string EncodeMessage(WireFormat format, uint32_t id, const Update& update);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_SESSION_MESSAGES_H_
