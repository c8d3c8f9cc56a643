// Runs the commands of one ExecuteBatches message, and puts its reply together.
//
// A world's commands go to the router together, as bytes, and their results are copied into the
// reply unparsed. A command that needs more, such as a move or a line in the log, is a call of its
// own.

#ifndef ARBITER_SERVICES_GATEWAY_CALLS_BATCH_H_
#define ARBITER_SERVICES_GATEWAY_CALLS_BATCH_H_

#include <cstddef>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "arbiter/v1/service.pb.h"
#include "protocol/request_id.h"
#include "protos/writer/writer.h"
#include "services/auth/caller.h"
#include "services/gateway/routing/router.h"

namespace arbiter::gateway {

class Gateway;

class Batch : public std::enable_shared_from_this<Batch> {
 public:
  // `reply` gets an encoded ExecuteBatchesResponse. `deadline` is on the environment's clock.
  Batch(Gateway& gateway, auth::Caller caller, Callback<std::string> reply, Micros deadline);

  // The batch must have been admitted. Call this once.
  void Run(const v1::ExecuteBatchesRequest& request);

 private:
  struct Command {
    RequestId id;
    size_t index;  // In the batch.
    v1::Command::KindCase kind;
  };

  // Commands to one world that go to the router together.
  struct Group {
    std::string world;
    Encoding frames;
    std::vector<Command> commands;
  };

  void CallAlone(const v1::ExecuteRequest& request, size_t index);
  void Gather(const v1::ExecuteRequest& request, size_t index);
  void Submit(Group& group);
  void SubmitGroups();
  void OnResults(const Group& group, const absl::StatusOr<std::string_view>& results);
  void Report(const Group& group, const Command& command, const absl::Status& status) const;
  void SetError(size_t index, const absl::Status& status);
  void Answered(size_t count);

  Gateway& gateway_;
  const auth::Caller caller_;
  const std::string name_in_history_;
  Callback<std::string> reply_;
  const Micros deadline_;
  const Micros started_at_;
  // Those that have not been submitted, by world and in order of their first commands.
  absl::flat_hash_map<std::string_view, size_t> group_of_;
  std::vector<Group> groups_;
  // A frame for each command, within `storage_`.
  std::vector<std::string_view> results_;
  std::deque<std::string> storage_;
  size_t unanswered_ = 0;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CALLS_BATCH_H_
