#include "services/gateway/calls/command_operation.h"

#include <string>

#include "arbiter/internal/resolver.writer.h"
#include "engine/host/records.h"
#include "protos/writer/frames.h"
#include "services/gateway/routing/digests.h"
#include "services/gateway/routing/plain_command.h"
#include "services/gateway/watch/filter.h"

namespace arbiter::gateway {

RequestId RequestIdFor(const auth::Caller& caller, const v1::ExecuteRequest& request,
                       absl::BitGenRef random) {
  return request.key().empty() ? RandomRequestId(random)
                               : KeyedRequestId(request.world(), caller, request.key());
}

void AddOperation(const auth::Caller& caller, const v1::ExecuteRequest& request, RequestId id,
                  Encoding& frames) {
  const std::string command = EncodePlainly(request.command());
  const auto out = AddFrame<internal::Operation>(frames);
  // A dry run is an operation of its own, so that a resolver which does not know it cannot run it
  // for real.
  (request.dry_run() ? out.dry_run() : out.command()).Merge(command);
  out.set_explain(request.explain());
  engine::ToRecord(id, out.request_id());
  if (!request.key().empty()) out.set_fingerprint(Fingerprint(command));
  out.set_player(caller.role == auth::Role::kPlayer ? caller.subject : request.as_player());
  if (!request.parent_key().empty())
    engine::ToRecord(KeyedRequestId(request.world(), caller, request.parent_key()),
                     out.parent_id());
  if (request.client().empty()) return;
  const auto recipient = out.recipient();
  recipient.set_caller(RecipientNameOf(caller));
  recipient.set_client(request.client());
  recipient.set_key(request.key());
}

}  // namespace arbiter::gateway
