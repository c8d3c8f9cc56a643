// Gets each command to the primary that has its key, through redirects and forgotten scripts.
//
// The router resends a command only when Redis has said that it did nothing. After a lost
// connection the outcome is unknown, and the caller must find it out.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_ROUTER_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_ROUTER_H_

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "services/store/redis/durable_writer.h"
#include "services/store/redis/redis_metrics.h"
#include "services/store/redis/redis_script.h"
#include "services/store/redis/redis_topology.h"

namespace arbiter::store {

class RedisRouter {
 public:
  using Done = RedisConnection::Done;

  struct Call {
    Slot slot = 0;
    std::string command;      // Encoded.
    std::string_view script;  // The source of the script that the command runs by hash, if any.
    Script::Kind kind = Script::Kind::kOrdinary;
  };

  struct Listener {
    // Called when the status or the topology may have changed.
    std::function<void()> on_news;
    std::function<void()> on_primary_up;
    // Called when a primary is misconfigured.
    std::function<void(const absl::Status&)> on_unfit;
  };

  RedisRouter(const RedisDialer& dialer, RedisMetrics& metrics, Listener listener);
  ~RedisRouter();

  // OK if any primary can be reached.
  absl::Status status() const;
  // An error while any primary may evict keys.
  const absl::Status& eviction() const { return eviction_; }
  // The share of its limit that the fullest primary uses.
  double memory_used() const { return memory_used_; }
  RedisTopology& topology() { return topology_; }

  // Before this call, a primary that evicts keys or cannot reach the durability level is reported
  // as unfit. Afterwards, calls fail instead until the primary is fixed.
  void NoteStarted() { started_ = true; }

  void Send(Call call, Done done);
  // Runs reads of one slot in order, but not at one instant. The reply has an item for each.
  void SendAll(Slot slot, std::vector<std::string> commands, Done done);
  // Asks each primary about itself, since its role and settings can change at any time. With no
  // reply to wait for, a frozen primary would also look like an idle one.
  void Examine();

 private:
  struct Node {
    std::shared_ptr<RedisConnection> connection;
    std::shared_ptr<DurableWriter> writer;    // Null at Durability::kPrimary.
    std::shared_ptr<RedisConnection> urgent;  // Null until it is needed.
    absl::Status reported = absl::UnknownError("");
    absl::Status eviction;
    double memory_used = 0;  // As a share of its limit.
  };

  struct Move {
    Call call;
    Done done;
    Micros give_up_at;
    int attempts = 0;
  };

  struct Gathering;

  void Attempt(std::unique_ptr<Move> move, std::optional<HostPort> asked = std::nullopt);
  void OnReply(std::unique_ptr<Move> move, const HostPort& server, absl::StatusOr<Reply> reply);
  void SendInTurn(const std::shared_ptr<Gathering>& gathering);
  Node& NodeAt(const HostPort& server);
  absl::Status TakeInfo(const HostPort& server, std::string_view text);
  void SumUpInfo();
  void Report(const HostPort& server, const absl::Status& status);
  void FollowTopology();
  void Announce();

  const RedisDialer& dialer_;
  RedisMetrics& metrics_;
  Listener listener_;
  RedisTopology topology_;
  std::map<HostPort, Node> nodes_;
  absl::Status eviction_;
  double memory_used_ = 0;
  bool started_ = false;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_ROUTER_H_
