// The standard service grpc.health.v1.Health. gRPC's built-in version would buffer the requests of
// any number of callers, for any time, where nothing can count them.

#ifndef ARBITER_SERVICES_RUNTIME_GRPC_GRPC_HEALTH_H_
#define ARBITER_SERVICES_RUNTIME_GRPC_GRPC_HEALTH_H_

#include <string>

#include "absl/container/flat_hash_set.h"
#include "services/runtime/grpc/grpc_methods.h"
#include "services/runtime/grpc/open_streams.h"

namespace arbiter {

class GrpcHealth final : public GrpcMethods {
 public:
  // Answers for `service`, and for the empty name, which stands for the whole server.
  GrpcHealth(std::string service, OpenStreams& streams);

  // Call this on the streams' executor.
  void SetServing(bool serving);

 private:
  class Call;

  const std::string subject_;
  bool serving_ = false;
  absl::flat_hash_set<Call*> watchers_;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_GRPC_GRPC_HEALTH_H_
