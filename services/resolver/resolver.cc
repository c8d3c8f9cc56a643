#include "services/resolver/resolver.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "protocol/homes.h"
#include "services/resolver/availability.h"
#include "services/resolver/commit_loop.h"
#include "services/store/busy_worlds.h"

namespace arbiter::resolver {
namespace {

// A world in memory has its own alarm. The sweep finds the worlds that another resolver left, and
// looks far enough ahead to load them before they are due.
constexpr Micros kSweepInterval = std::chrono::seconds(1);
constexpr Micros kSweepLookahead = 2 * kSweepInterval;

}  // namespace

Resolver::Resolver(Environment env)
    : env_(std::move(env)),
      packs_(env_),
      turns_(env_.clock, env_.executor),
      leases_(env_, [this](uint32_t partition) { Sweep(partition); }) {
  env_.options.host.keeps_history = env_.database != nullptr;
  env_.executor.Every(kSweepInterval, [this] {
    Evict();
    if (!leases_.status().ok()) return;
    for (const uint32_t partition : leases_.Held()) Sweep(partition);
    RecordAvailability(env_.store, leases_.Held());
  });
  env_.executor.Every(store::kBusyReportInterval, [this] { ReportBusyWorlds(); });
}

void Resolver::Submit(internal::Job job, Callback<internal::JobResult> done, OnWorking on_working) {
  const absl::Status store = env_.store.status();
  if (store.ok() && leases_.Holds(job.world())) {
    CommitLoop& loop = LoopOf(job.world());
    loop.Submit(std::move(job), std::move(done), std::move(on_working));
    return;
  }
  internal::JobResult result;
  result.set_id(job.id());
  // A resolver cut off from Redis sends the gateway elsewhere, since others may still reach Redis.
  if (store.ok()) result.set_redirect(leases_.HolderOf(job.world()));
  std::move(done)(std::move(result));
}

CommitLoop& Resolver::LoopOf(const std::string& world) {
  std::shared_ptr<CommitLoop>& loop = loops_[world];
  if (loop == nullptr) {
    loop = std::make_shared<CommitLoop>(env_, packs_, turns_, leases_, outbox_, world);
    env_.metrics.cached_worlds.Set(static_cast<double>(loops_.size()));
  }
  return *loop;
}

void Resolver::Sweep(uint32_t partition) {
  env_.store.ListDue(partition, env_.store.Now() + kSweepLookahead,
                     [this](const absl::StatusOr<std::vector<store::DueWorld>>& worlds) {
                       if (!worlds.ok()) return;
                       for (const store::DueWorld& due : *worlds) {
                         CommitLoop& loop = LoopOf(due.world);
                         // An overdue world with an alarm set may have been changed by another
                         // resolver.
                         if (loop.idle() && (!loop.has_alarm() || due.due < env_.store.Now()))
                           loop.Wake();
                       }
                     });
}

void Resolver::Evict() {
  const Micros unused_since = env_.clock.Now() - env_.options.cache_time;
  absl::erase_if(loops_, [&](const auto& entry) {
    CommitLoop& loop = *entry.second;
    const bool unwanted = loop.idle() && ((loop.used_at() < unused_since && !loop.has_alarm()) ||
                                          !leases_.Holds(entry.first));
    if (unwanted) loop.Unload();
    return unwanted;
  });

  size_t entities = 0;
  for (const auto& [id, loop] : loops_) entities += loop->entities();
  if (entities > env_.options.cache_entities) {
    // If an evicted world had an alarm, the sweep wakes the world later.
    std::vector<std::pair<Micros, std::string>> idle;
    for (const auto& [id, loop] : loops_) {
      if (loop->idle()) idle.emplace_back(loop->used_at(), id);
    }
    std::ranges::sort(idle);
    for (auto next = idle.begin(); next != idle.end() && entities > env_.options.cache_entities;
         ++next) {
      const std::shared_ptr<CommitLoop> loop = std::move(loops_.extract(next->second).mapped());
      entities -= loop->entities();
      loop->Unload();
    }
  }
  env_.metrics.cached_entities.Set(static_cast<double>(entities));
  env_.metrics.cached_worlds.Set(static_cast<double>(loops_.size()));
}

void Resolver::ReportBusyWorlds() {
  std::vector<store::BusyWorld> busy;
  for (const auto& [id, loop] : loops_) {
    const size_t commands = loop->TakeCommandCount();
    if (commands == 0 || IsHome(id)) continue;
    store::BusyWorld& world = busy.emplace_back();
    world.set_id(id);
    world.set_commands_per_second(
        static_cast<double>(commands) /
        std::chrono::duration<double>(store::kBusyReportInterval).count());
    world.set_entity_count(static_cast<uint32_t>(loop->entity_count()));
  }
  if (env_.store.status().ok()) store::ReportBusyWorlds(env_.store, std::move(busy));
}

}  // namespace arbiter::resolver
