// Runs jobs against the worlds whose partitions it leases, and runs their timers between jobs. A
// resolver has no durable state: kill it at any moment, and another carries on from the store.
//
// Everything, construction included, happens on the environment's executor.

#ifndef ARBITER_SERVICES_RESOLVER_RESOLVER_H_
#define ARBITER_SERVICES_RESOLVER_RESOLVER_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "arbiter/internal/resolver.pb.h"
#include "services/resolver/environment.h"
#include "services/resolver/leases.h"
#include "services/resolver/outbox_room.h"
#include "services/resolver/pack_cache.h"
#include "services/resolver/queued_job.h"
#include "services/runtime/time_slicer.h"

namespace arbiter::resolver {

class CommitLoop;

class Resolver {
 public:
  explicit Resolver(Environment env);

  // `done` may run at once. Until then, `on_working` gets a report twice a second, while the job
  // waits for long work.
  void Submit(internal::Job job, Callback<internal::JobResult> done,
              OnWorking on_working = nullptr);

  absl::Status readiness() const { return leases_.status(); }
  absl::Status store_status() const { return env_.store.status(); }

  // Hands this resolver's partitions to the others. Jobs that it has accepted still finish.
  void Leave(Task done) { leases_.Leave(std::move(done)); }

 private:
  CommitLoop& LoopOf(const std::string& world);
  void Sweep(uint32_t partition);
  void Evict();
  void ReportBusyWorlds();

  Environment env_;
  PackCache packs_;
  TimeSlicer turns_;
  OutboxRoom outbox_{env_};
  Leases leases_;
  absl::flat_hash_map<std::string, std::shared_ptr<CommitLoop>> loops_;
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_RESOLVER_H_
