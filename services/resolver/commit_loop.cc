#include "services/resolver/commit_loop.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "protocol/errors.h"
#include "services/resolver/availability.h"
#include "services/resolver/reports.h"

namespace arbiter::resolver {
namespace {

// After one failure the store is asked again, which recovers from a lost reply. After more, callers
// get the error.
constexpr int kMaxFailures = 2;
// Each gateway has one job in flight for a world, plus any that it has sent again.
constexpr size_t kMaxJobs = 1000;
// A turn takes no more operations after this long, so that other worlds get their turns.
constexpr Micros kTurnTime = std::chrono::milliseconds(10);
constexpr Micros kBackOff = std::chrono::seconds(5);
constexpr Micros kRetryHint = std::chrono::milliseconds(500);

}  // namespace

void CommitLoop::Submit(internal::Job job, Callback<internal::JobResult> done) {
  if (queue_.size() >= kMaxJobs) {
    env_.metrics.shed_jobs.Increment();
    QueuedJob shed{std::move(job)};
    shed.result.set_id(shed.job.id());
    FailRest(shed, absl::UnavailableError("the world has too many jobs waiting at its resolver"));
    std::move(done)(std::move(shed.result));
    return;
  }
  if (queue_.empty()) waiting_since_ = env_.clock.Now();
  QueuedJob& queued =
      queue_.emplace_back(QueuedJob{std::move(job), std::move(done), env_.clock.Now()});
  env_.metrics.world_cache.Count(host_ != nullptr);
  queued.result.set_id(queued.job.id());
  Schedule();
}

void CommitLoop::Wake() {
  woken_ = true;
  Schedule();
}

// Posting lets the jobs that arrived together share a turn, and lets other worlds in between turns.
void CommitLoop::Schedule() {
  used_at_ = env_.clock.Now();
  if (std::exchange(busy_, true)) return;
  env_.executor.Post([self = shared_from_this()] { self->Step(); });
}

void CommitLoop::Step() {
  AnswerFinished();
  if (queue_.empty() && !(woken_ && leases_.Holds(id_))) {
    woken_ = busy_ = false;
    if (host_ != nullptr && leases_.Holds(id_)) {
      if (const std::optional<Micros> due = host_->Due(env_.store.Now())) SetAlarm(*due);
    }
  } else if (host_ == nullptr) {
    Load();
  } else if (const QueuedJob* head = queue_.empty() ? nullptr : &queue_.front();
             head != nullptr && LacksPackFor(head->job.operations(head->confirmed))) {
    FetchPack(engine::PackNamedBy(head->job.operations(head->confirmed)));
  } else if (queue_.empty() && host_->Expiry().value_or(Micros::max()) <= env_.store.Now()) {
    FetchAvailability();
  } else {
    TakeTurn();
  }
}

void CommitLoop::Load() {
  env_.store.LoadWorld(id_, [this, self = shared_from_this(), started_at = env_.clock.Now()](
                                absl::StatusOr<store::WorldImage> image) {
    if (!image.ok()) {
      if (!absl::IsUnavailable(image.status())) BackOff(image.status());
      FailQueue(image.status());
      OnLoaded(nullptr, started_at);
      return;
    }
    auto host = std::make_unique<engine::Host>(id_, env_.options.host, env_.random);
    host->Restore(*image);
    const std::string pack_id = host->pack_id();
    if (pack_id.empty()) {
      OnLoaded(std::move(host), started_at);
      return;
    }
    packs_.Get(pack_id, [self, started_at, host = std::move(host),
                         entities = std::move(image->entities)](const PackOrError& pack) mutable {
      host->RestoreEntities(entities, pack);
      self->OnLoaded(std::move(host), started_at);
    });
  });
}

void CommitLoop::OnLoaded(std::unique_ptr<engine::Host> host, Micros started_at) {
  env_.metrics.load_time.Observe(env_.clock.Now() - started_at);
  host_ = std::move(host);
  durable_ = false;
  if (host_ != nullptr && !host_->fault().ok()) BackOff(host_->fault());
  Step();
}

bool CommitLoop::LacksPackFor(const internal::Operation& operation) const {
  const std::string& id = engine::PackNamedBy(operation);
  return !id.empty() && id != fetched_pack_id_;
}

void CommitLoop::FetchPack(const std::string& pack_id) {
  packs_.Get(pack_id, [this, self = shared_from_this(), pack_id](PackOrError pack) {
    fetched_pack_id_ = pack_id;
    fetched_pack_ = std::move(pack);
    TakeTurn();
  });
}

void CommitLoop::FetchAvailability() {
  env_.store.ReadAvailability(
      store::PartitionOf(id_, env_.store.partitions()),
      [this, self = shared_from_this()](absl::StatusOr<store::Availability> availability) {
        if (!availability.ok()) {
          OnChecked(availability.status(), false, false);
          return;
        }
        // The world was unusable while it failed to load, since an unknown time: that is an outage.
        if (unloadable_at_) {
          std::vector<store::Outage>& outages = availability->outages;
          std::erase_if(outages,
                        [this](const store::Outage& one) { return one.to <= *unloadable_at_; });
          outages.insert(outages.begin(), {Micros(0), *unloadable_at_});
        }
        TakeTurn(*std::move(availability));
      });
}

void CommitLoop::TakeTurn(const std::optional<store::Availability>& availability) {
  woken_ = false;
  const Micros started_at = env_.clock.Now();
  const Micros now = env_.store.Now();
  if (const std::optional<Micros> lateness = host_->Lateness(now))
    env_.metrics.timer_lateness.Observe(*lateness);
  engine::Turn turn = host_->BeginTurn(now);
  Fill(turn, started_at);
  if (availability) {
    turn.ExpireIfUnused([&](Micros expires_at, Micros expire_after) {
      return ExpiryAfterOutages(expires_at, expire_after, *availability, now);
    });
  }
  engine::TurnResult result = turn.Finish();
  ReportWarnings(id_, result.warnings);
  fetched_pack_id_.reset();
  fetched_pack_ = PackOrError();
  const Micros resolved_at = env_.clock.Now();
  env_.metrics.resolve_time.Observe(resolved_at - started_at);

  if (result.commit) {
    env_.metrics.commit_operations.Observe(static_cast<double>(turn.operations()));
    env_.store.CommitWorld(*result.commit,
                           [this, self = shared_from_this(), resolved_at, behind = turn.behind(),
                            events = std::move(result.events)](const absl::StatusOr<bool>& made) {
                             env_.metrics.commit_time.Observe(env_.clock.Now() - resolved_at);
                             durable_ = made.value_or(false);
                             if (durable_) ReportCommit(env_, id_, events);
                             if (!made.ok()) ReportUnconfirmedCommit(id_, events, made.status());
                             OnChecked(made, behind, true);
                           });
  } else if (turn.needs_durability() && !durable_) {
    env_.store.SecureVersion(
        id_, host_->version(),
        [self = shared_from_this(), behind = turn.behind()](const absl::StatusOr<bool>& secured) {
          self->durable_ = secured.value_or(false);
          self->OnChecked(secured, behind, false);
        });
  } else {
    env_.store.ReadVersion(id_, [self = shared_from_this(), behind = turn.behind()](
                                    const absl::StatusOr<store::Version>& version) {
      self->OnChecked(version.ok() ? absl::StatusOr<bool>(*version == self->host_->version())
                                   : version.status(),
                      behind, false);
    });
  }
}

void CommitLoop::Fill(engine::Turn& turn, Micros started_at) {
  const bool turning_away = turn.behind() && OutOfPatience();
  for (QueuedJob& queued : queue_) {
    if (const std::optional<Micros> queued_at = std::exchange(queued.queued_at, {}))
      env_.metrics.queue_time.Observe(env_.clock.Now() - *queued_at);
    if (queued.job.expires_at_us() != 0 && Micros(queued.job.expires_at_us()) < env_.store.Now()) {
      FailRest(queued, absl::UnavailableError("the resolver did not get to it in time"));
    }
    while (queued.result.results_size() < queued.job.operations_size()) {
      const internal::Operation& operation = queued.job.operations(queued.result.results_size());
      const bool has_time = turn.operations() == 0 || env_.clock.Now() - started_at < kTurnTime;
      if (has_time && turn.Admits(operation) && !LacksPackFor(operation)) {
        turn.Resolve(operation, fetched_pack_, *queued.result.add_results());
      } else if (turning_away && turn.behind()) {
        // Operations fail one at a time, since a deletion later in the queue can still run.
        FailNext(queued, absl::UnavailableError("the world is catching up on its timers"));
      } else {
        return;
      }
    }
  }
}

void CommitLoop::OnChecked(const absl::StatusOr<bool>& confirmed, bool behind, bool committed) {
  if (confirmed.ok() && *confirmed) {
    failures_ = 0;
    if (Confirm()) waiting_since_ = env_.clock.Now();
    // Drops a faulty host, since the fault may be fixed by the time the world is next needed.
    if (!host_->fault().ok()) host_ = nullptr;
    woken_ |= behind;
  } else {
    Discard();
    woken_ = true;
    if (confirmed.ok()) env_.metrics.conflicts.Increment();
    const bool given_up =
        !confirmed.ok() && (++failures_ >= kMaxFailures || RetryHint(confirmed.status()));
    if (given_up || OutOfPatience()) {
      FailQueue(confirmed.ok() ? absl::UnavailableError("another resolver keeps changing the world")
                               : confirmed.status());
    }
  }
  AnswerFinished();
  Task step = [self = shared_from_this()] { self->Step(); };
  if (behind && !committed) {
    env_.executor.After(kRetryHint, std::move(step));  // The world waits for room in its journal.
  } else {
    env_.executor.Post(std::move(step));
  }
}

bool CommitLoop::OutOfPatience() const {
  return !queue_.empty() && env_.clock.Now() - waiting_since_ >= env_.options.patience;
}

// Returns whether any result became final.
bool CommitLoop::Confirm() {
  bool any = false;
  for (QueuedJob& queued : queue_) {
    for (; queued.confirmed < queued.result.results_size(); ++queued.confirmed) {
      ReportResult(env_, id_, queued.job.operations(queued.confirmed),
                   queued.result.results(queued.confirmed));
      any = true;
    }
  }
  return any;
}

void CommitLoop::Discard() {
  host_ = nullptr;
  for (QueuedJob& queued : queue_) {
    queued.result.mutable_results()->DeleteSubrange(
        queued.confirmed, queued.result.results_size() - queued.confirmed);
  }
}

void CommitLoop::FailNext(QueuedJob& queued, const absl::Status& status) {
  *queued.result.add_results()->mutable_error() =
      ToError(absl::IsUnavailable(status) ? WithRetryHint(status, kRetryHint) : status);
}

void CommitLoop::FailRest(QueuedJob& queued, const absl::Status& status) {
  while (queued.result.results_size() < queued.job.operations_size()) FailNext(queued, status);
}

// The sweep wakes the world again if its timers need it.
void CommitLoop::FailQueue(const absl::Status& status) {
  for (QueuedJob& queued : queue_) FailRest(queued, status);
  Confirm();
  woken_ = false;
  failures_ = 0;
}

void CommitLoop::AnswerFinished() {
  while (!queue_.empty() && queue_.front().confirmed == queue_.front().job.operations_size()) {
    QueuedJob finished = std::move(queue_.front());
    queue_.pop_front();
    std::move(finished.done)(std::move(finished.result));
  }
}

void CommitLoop::BackOff(const absl::Status& why) {
  kLog.WriteRateLimited(Level::kError, "world does not load",
                        {{"world", id_}, {"error", why.message()}});
  env_.metrics.load_failures.Increment();
  unloadable_at_ = env_.store.Now();
  env_.store.Postpone(id_, env_.store.Now() + kBackOff);
}

// An alarm cannot be cancelled, so one that a sooner alarm has replaced detects that when it fires.
// A distant alarm is left to the sweep, so that the world need not stay in memory for it.
void CommitLoop::SetAlarm(Micros due) {
  const Micros wait = due - env_.store.Now();
  if ((alarm_ && *alarm_ <= due) || wait > env_.options.cache_time) return;
  alarm_ = due;
  env_.executor.After(std::max(wait, Micros(0)), [weak = weak_from_this(), due] {
    const std::shared_ptr<CommitLoop> self = weak.lock();
    if (self == nullptr || self->alarm_ != due) return;
    self->alarm_.reset();
    self->Wake();
  });
}

}  // namespace arbiter::resolver
