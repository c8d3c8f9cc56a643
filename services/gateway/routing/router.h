// Gets each operation to the resolver that leases its world, and its result back.
//
// Each world has a lane, with at most one job in flight. Whatever arrives meanwhile, from any
// caller, goes into the next. That is how callers are coalesced, and why a redirect or a retry can
// never reorder a world's commands. Changes carry request IDs, so sending a job again is harmless.
//
// A lane may hold no more than the queue's remaining room. So one world can fill half of the queue,
// and however many worlds are overloaded, some room remains for the others.

#ifndef ARBITER_SERVICES_GATEWAY_ROUTING_ROUTER_H_
#define ARBITER_SERVICES_GATEWAY_ROUTING_ROUTER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "arbiter/internal/resolver.pb.h"
#include "services/gateway/core/environment.h"

namespace arbiter::gateway {

class Router {
 public:
  // A result never has `error` set: errors come as a status.
  using Done = Callback<absl::StatusOr<internal::OperationResult>>;

  explicit Router(Environment& env);

  // `done` may run at once, with an error. The operation is not sent if `deadline`, on the
  // environment's clock, passes while it is queued.
  void Submit(const std::string& world, const internal::Operation& operation, Done done,
              Micros deadline = Micros::max()) {
    Submit(world, operation.SerializeAsString(), std::move(done), deadline);
  }
  // The same, for an operation that is already encoded.
  void Submit(const std::string& world, std::string operation, Done done, Micros deadline);

 private:
  struct Waiting {
    std::string operation;
    Done done;
    Micros queued_at;
    Micros deadline;  // The caller's.
    size_t weight;
  };

  struct Lane {
    std::deque<Waiting> waiting;
    size_t weight = 0;  // Includes the job that is in flight.
  };

  struct Flight {
    uint64_t id = 0;
    std::string world;
    std::string job;  // Encoded.
    std::vector<Done> callers;
    size_t weight = 0;
    Micros launched_at{};
    Micros deadline{};
    std::string address;  // Empty between attempts.
    Micros sent_at{};
    int attempts = 0;
    size_t guesses = 0;  // Attempts made without knowing who has the lease.
    absl::Status last_error;
  };

  void ShowPresence();
  void NoteTrouble();
  absl::Status CheckRoom(const std::string& world) const;
  absl::Status CheckTime(const Waiting& waiting, Micros now) const;
  void Unload(Lane& lane, size_t weight);
  void Launch(const std::string& world);
  void Send(uint64_t id);
  std::string Guess(Flight& flight) const;
  void OnResult(internal::JobResult result);
  void OnBroken(const std::string& address, const absl::Status& why);
  void RetrySilent();
  void MarkUnhealthy(const std::string& address);
  void Retry(Flight& flight, absl::Status why, bool at_once);
  void Land(uint64_t id, absl::StatusOr<internal::JobResult> result);
  void Answer(Done done, absl::StatusOr<internal::OperationResult> result);
  std::string& HolderOf(const std::string& world);

  Environment& env_;
  // A lane exists while its world has a job in flight or about to be.
  absl::flat_hash_map<std::string, Lane> lanes_;
  absl::btree_map<uint64_t, Flight> flights_;
  std::vector<std::string> holders_;  // Known lease holders, by partition.
  absl::flat_hash_map<std::string, Micros> shunned_until_;
  absl::flat_hash_map<std::string, Micros> heard_at_;  // When each open connection last spoke.
  size_t unanswered_ = 0;
  size_t weight_ = 0;  // The total over all lanes.
  uint64_t last_id_ = 0;
  Micros troubled_until_{};
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_ROUTING_ROUTER_H_
