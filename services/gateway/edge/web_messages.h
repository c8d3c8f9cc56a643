// Reads the requests of the web port. Each function touches nothing else, so it can run on a
// worker.

#ifndef ARBITER_SERVICES_GATEWAY_EDGE_WEB_MESSAGES_H_
#define ARBITER_SERVICES_GATEWAY_EDGE_WEB_MESSAGES_H_

#include <string_view>

#include "absl/status/status.h"
#include "arbiter/v1/service.pb.h"

namespace arbiter::gateway {

struct ParsedRequest {
  v1::SessionRequest request;  // After an error, only its `id` counts, if that could be read.
  absl::Status status;
};

ParsedRequest ParseJsonMessage(std::string_view json);
ParsedRequest ParseBinaryMessage(std::string_view bytes);
// The body of a POST, as the field `call` of a request whose `id` is 1.
ParsedRequest ParseBody(std::string_view json, const google::protobuf::FieldDescriptor& call);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_EDGE_WEB_MESSAGES_H_
