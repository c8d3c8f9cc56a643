#include "services/resolver/commit_loop.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "absl/random/random.h"
#include "google/protobuf/arena.h"
#include "protocol/errors.h"
#include "protos/writer/frames.h"
#include "services/resolver/availability.h"
#include "services/resolver/reports.h"
#include "services/resolver/waking.h"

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
// A world that is larger than this is restored on the worker.
constexpr size_t kLargeImageBytes = size_t{128} << 10U;
// A world that is past its journal's pace waits at least this long, so that its turns stay large.
constexpr Micros kShortestPause = std::chrono::milliseconds(5);
// How often gateways are told that long work goes on.
constexpr Micros kReportInterval = std::chrono::milliseconds(500);
// How often a world's timers are tried while the store is full.
constexpr Micros kPauseWhenFull = std::chrono::milliseconds(500);

absl::Status CatchingUp() {
  return absl::UnavailableError("the world is catching up on its timers");
}

}  // namespace

// Parses the operations of one turn, on an arena.
class CommitLoop::Parser {
 public:
  // Null if the bytes are no operation. Asking for the same bytes again costs nothing.
  const internal::Operation* Parse(std::string_view bytes) {
    if (std::exchange(last_bytes_, bytes).data() == bytes.data()) return last_;
    auto* operation = google::protobuf::Arena::Create<internal::Operation>(&arena_);
    return last_ = operation->ParseFromString(bytes) ? operation : nullptr;
  }

 private:
  alignas(std::max_align_t) std::array<char, 32 << 10U> block_;
  google::protobuf::Arena arena_{block_.data(), block_.size()};
  std::string_view last_bytes_;
  const internal::Operation* last_ = nullptr;
};

struct CommitLoop::FinishedTurn {
  explicit FinishedTurn(engine::Turn& turn)
      : result(turn.Finish()),
        operations(turn.operations()),
        behind(turn.behind()),
        needs_durability(turn.needs_durability()) {}

  engine::TurnResult result;
  size_t operations;
  bool behind;
  bool needs_durability;
};

void CommitLoop::Submit(internal::Job job, Callback<internal::JobResult> done,
                        OnWorking on_working) {
  if (queue_.size() >= kMaxJobs) {
    env_.metrics.shed_jobs.Increment();
    QueuedJob shed(std::move(job), std::move(done), nullptr, env_.clock.Now());
    shed.FailRest(absl::UnavailableError("the world has too many jobs waiting at its resolver"));
    shed.Answer();
    return;
  }
  if (queue_.empty()) waiting_since_ = env_.clock.Now();
  queue_.emplace_back(std::move(job), std::move(done), std::move(on_working), env_.clock.Now());
  env_.metrics.world_cache.Count(host_ != nullptr);
  Schedule();
}

void CommitLoop::Wake() {
  woken_ = true;
  Schedule();
}

void CommitLoop::Unload() {
  if (entities() > engine::kLargeWorld) DestroyOn(env_.worker, std::move(host_));
  host_ = nullptr;
}

// Posting lets the jobs that arrived together share a turn, and lets other worlds in between turns.
void CommitLoop::Schedule() {
  used_at_ = env_.clock.Now();
  if (std::exchange(busy_, true)) return;
  turns_.Post([self = shared_from_this()] { self->Step(); });
}

void CommitLoop::Step() {
  working_ = false;
  AnswerFinished();
  if (queue_.empty() && !(woken_ && leases_.Holds(id_))) {
    woken_ = busy_ = false;
    if (host_ != nullptr && leases_.Holds(id_)) {
      if (const std::optional<Micros> due = host_->Due(env_.store.Now())) SetAlarm(*due);
    }
  } else if (host_ == nullptr) {
    Load();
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
      FailToLoad(image.status(), started_at);
      return;
    }
    if (image->version.is_dormant()) {
      WakeAndLoad(image->version, started_at);
      return;
    }
    const std::string pack_id = engine::PackIdOf(*image);
    if (pack_id.empty()) {
      Restore(*std::move(image), PackOrError(), started_at);
      return;
    }
    NoteLongWork();
    packs_.Get(pack_id, [self, started_at, image = *std::move(image)](PackOrError pack) mutable {
      self->Restore(std::move(image), std::move(pack), started_at);
    });
  });
}

void CommitLoop::FailToLoad(const absl::Status& why, Micros started_at) {
  if (!absl::IsUnavailable(why)) BackOff(why);
  FailQueue(why);
  OnLoaded(nullptr, started_at);
}

// A home whose copy is lost loads as a faulty world, which can still be deleted by force.
void CommitLoop::WakeAndLoad(const store::Version& version, Micros started_at) {
  NoteLongWork();
  WakeHome(env_, id_, version,
           [self = shared_from_this(), version, started_at](const absl::Status& woken) {
             if (woken.ok()) {
               self->Load();
             } else if (absl::IsDataLoss(woken)) {
               self->Restore({version}, woken, started_at);
             } else {
               self->FailToLoad(woken, started_at);
             }
           });
}

void CommitLoop::Restore(store::WorldImage image, PackOrError pack, Micros started_at) {
  Executor& executor = image.bytes() > kLargeImageBytes ? env_.worker : env_.executor;
  executor.Post([self = shared_from_this(), image = std::move(image), pack = std::move(pack),
                 started_at]() mutable {
    Environment& env = self->env_;
    auto host = std::make_unique<engine::Host>(self->id_, env.options.host, env.random);
    host->Restore(image, pack);
    env.executor.Post([self = std::move(self), host = std::move(host), started_at]() mutable {
      self->OnLoaded(std::move(host), started_at);
    });
  });
}

void CommitLoop::OnLoaded(std::unique_ptr<engine::Host> host, Micros started_at) {
  env_.metrics.load_time.Observe(env_.clock.Now() - started_at);
  host_ = std::move(host);
  durable_ = false;
  if (host_ != nullptr && !host_->fault().ok()) BackOff(host_->fault());
  turns_.Post([self = shared_from_this()] { self->Step(); });
}

bool CommitLoop::LacksPackFor(const internal::Operation& operation) const {
  const std::string& id = engine::PackNamedBy(operation);
  return !id.empty() && id != fetched_pack_id_;
}

void CommitLoop::FetchPack(const std::string& pack_id) {
  NoteLongWork();
  packs_.Get(pack_id, [this, self = shared_from_this(), pack_id](PackOrError pack) {
    fetched_pack_id_ = pack_id;
    fetched_pack_ = std::move(pack);
    waiting_since_ = env_.clock.Now();
    TakeTurn();
  });
}

void CommitLoop::FetchAvailability() {
  env_.store.ReadAvailability(
      store::PartitionOf(id_, env_.store.partitions()),
      [this, self = shared_from_this()](absl::StatusOr<store::Availability> availability) {
        if (!availability.ok()) {
          OnChecked(availability.status(), false);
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
  Parser parser;
  const std::optional<std::string_view> bytes =
      queue_.empty() ? std::nullopt : queue_.front().next();
  if (const internal::Operation* head = bytes ? parser.Parse(*bytes) : nullptr) {
    if (LacksPackFor(*head)) {
      FetchPack(engine::PackNamedBy(*head));
      return;
    }
    if (IsLong(*head) && !queue_.front().HasExpired(env_.store.Now())) {
      TakeLongTurn(*head);
      return;
    }
  }
  woken_ = false;
  const Micros started_at = env_.clock.Now();
  const Micros now = env_.store.Now();
  if (const std::optional<Micros> lateness = host_->Lateness(now))
    env_.metrics.timer_lateness.Observe(*lateness);
  engine::Turn turn = host_->BeginTurn(now, outbox_.Room(id_));
  Fill(turn, parser, started_at);
  if (availability) {
    turn.ExpireIfUnused([&](Micros expires_at, Micros expire_after) {
      return ExpiryAfterOutages(expires_at, expire_after, *availability, now);
    });
  }
  Store(FinishedTurn(turn), started_at);
}

bool CommitLoop::IsLong(const internal::Operation& operation) const {
  if (!engine::MayTakeLong(operation)) return false;
  size_t imported = 0;
  for (const internal::Compressed& page : operation.import().archive().entity_pages())
    imported += page.size();
  return host_->entity_count() > engine::kLargeWorld || imported > kLargeImageBytes;
}

// The turn has this operation alone, or none if the world must first catch up on its timers.
void CommitLoop::TakeLongTurn(const internal::Operation& operation) {
  struct Done {
    std::unique_ptr<engine::Host> host;
    FinishedTurn turn;
    std::optional<engine::Disposition> disposition;
    Encoding result;
  };
  woken_ = false;
  NoteLongWork();
  auto work = [host = std::move(host_), operation, pack = fetched_pack_, &clock = env_.clock,
               offset = env_.store.Now() - env_.clock.Now(), room = outbox_.Room(id_)]() mutable {
    absl::BitGen random;
    host->SetRandom(random);
    // The wait for the worker must not count against the request's repeat window.
    engine::Turn turn = host->BeginTurn(clock.Now() + offset, room);
    Encoding result;
    std::optional<engine::Disposition> disposition;
    if (turn.Admits(operation))
      disposition = turn.Resolve(operation, pack, AddFrame<internal::OperationResult>(result));
    return Done{std::move(host), FinishedTurn(turn), disposition, std::move(result)};
  };
  Offload(operation.has_upgrade_world() || operation.has_import() ? env_.slow_worker : env_.worker,
          env_.executor, std::move(work),
          [this, self = shared_from_this(), started_at = env_.clock.Now()](Done done) {
            host_ = std::move(done.host);
            host_->SetRandom(env_.random);
            if (done.disposition) {
              waiting_since_ = env_.clock.Now();
              queue_.front().Take(done.result.bytes(), *done.disposition);
            } else if (OutOfPatience()) {
              queue_.front().Fail(CatchingUp());
            }
            Store(std::move(done.turn), started_at);
          });
}

void CommitLoop::Store(FinishedTurn turn, Micros started_at) {
  engine::TurnResult& result = turn.result;
  ReportWarnings(id_, result.warnings);
  fetched_pack_id_.reset();
  fetched_pack_ = PackOrError();
  const Micros resolved_at = env_.clock.Now();
  env_.metrics.resolve_time.Observe(resolved_at - started_at);

  if (result.commit) {
    env_.metrics.commit_operations.Observe(static_cast<double>(turn.operations));
    outbox_.NoteAppended(result.commit->outbox.size());
    env_.store.CommitWorld(*std::move(result.commit),
                           [this, self = shared_from_this(), resolved_at, behind = turn.behind,
                            events = std::move(result.events)](const absl::StatusOr<bool>& made) {
                             env_.metrics.commit_time.Observe(env_.clock.Now() - resolved_at);
                             durable_ = made.value_or(false);
                             if (durable_) ReportCommit(env_, id_, events);
                             if (!made.ok()) ReportUnconfirmedCommit(id_, events, made.status());
                             OnChecked(made, behind);
                           });
  } else if (turn.needs_durability && !durable_) {
    env_.store.SecureVersion(
        id_, host_->version(),
        [self = shared_from_this(), behind = turn.behind](const absl::StatusOr<bool>& secured) {
          self->durable_ = secured.value_or(false);
          self->OnChecked(secured, behind);
        });
  } else {
    env_.store.ReadVersion(id_, [self = shared_from_this(), behind = turn.behind](
                                    const absl::StatusOr<store::Version>& version) {
      self->OnChecked(version.ok() ? absl::StatusOr<bool>(*version == self->host_->version())
                                   : version.status(),
                      behind);
    });
  }
}

void CommitLoop::Fill(engine::Turn& turn, Parser& parser, Micros started_at) {
  const bool turning_away = turn.behind() && OutOfPatience();
  for (QueuedJob& queued : queue_) {
    if (const std::optional<Micros> queued_at = queued.TakeQueueTime())
      env_.metrics.queue_time.Observe(env_.clock.Now() - *queued_at);
    if (queued.HasExpired(env_.store.Now()))
      queued.FailRest(absl::UnavailableError("the resolver did not get to it in time"));
    while (const std::optional<std::string_view> bytes = queued.next()) {
      const internal::Operation* operation = parser.Parse(*bytes);
      const bool has_time = turn.operations() == 0 || env_.clock.Now() - started_at < kTurnTime;
      if (operation == nullptr) {
        queued.Fail(absl::InvalidArgumentError("the request is nested too deeply"));
      } else if (has_time && turn.Admits(*operation) && !LacksPackFor(*operation) &&
                 !IsLong(*operation)) {
        queued.Resolve(turn, *operation, fetched_pack_);
      } else if (turning_away && turn.behind()) {
        // Operations fail one at a time, since a deletion later in the queue can still run.
        queued.Fail(CatchingUp());
      } else {
        return;
      }
    }
  }
}

void CommitLoop::OnChecked(const absl::StatusOr<bool>& confirmed, bool behind) {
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
  if (const Micros pause = host_ == nullptr || queue_.empty() ? Micros(0) : host_->Backpressure();
      pause > Micros(0)) {
    env_.executor.After(std::max(pause, kShortestPause), std::move(step));
  } else {
    turns_.Post(std::move(step));
  }
}

bool CommitLoop::OutOfPatience() const {
  return !queue_.empty() && env_.clock.Now() - waiting_since_ >= env_.options.patience;
}

// Returns whether any result became final.
bool CommitLoop::Confirm() {
  bool any = false;
  for (QueuedJob& queued : queue_) any |= queued.Confirm(env_, commands_);
  return any;
}

void CommitLoop::Discard() {
  Unload();
  for (QueuedJob& queued : queue_) queued.Discard();
}

// The sweep wakes the world again if its timers need it.
void CommitLoop::FailQueue(const absl::Status& status) {
  for (QueuedJob& queued : queue_) queued.FailRest(status);
  Confirm();
  woken_ = false;
  failures_ = 0;
}

void CommitLoop::AnswerFinished() {
  for (; !queue_.empty() && queue_.front().finished(); queue_.pop_front())
    queue_.front().Answer(host_ != nullptr && host_->TakeNewMail());
}

void CommitLoop::BackOff(const absl::Status& why) {
  kLog.WriteRateLimited(Level::kError, "world does not load",
                        {{"world", id_}, {"error", why.message()}});
  env_.metrics.load_failures.Increment();
  unloadable_at_ = env_.store.Now();
  env_.store.Postpone(id_, env_.store.Now() + kBackOff);
}

// The work lasts until the loop's next step.
void CommitLoop::NoteLongWork() {
  working_ = true;
  if (std::exchange(reporting_, true)) return;
  env_.executor.After(kReportInterval, [weak = weak_from_this()] {
    if (const std::shared_ptr<CommitLoop> self = weak.lock()) self->ReportLongWork();
  });
}

void CommitLoop::ReportLongWork() {
  reporting_ = false;
  if (!working_) return;
  for (QueuedJob& queued : queue_) queued.ReportWorking(env_.store.Now(), kReportInterval);
  NoteLongWork();
}

// An alarm cannot be cancelled, so one that a sooner alarm has replaced detects that when it fires.
// A distant alarm is left to the sweep, so that the world need not stay in memory for it.
void CommitLoop::SetAlarm(Micros due) {
  if (!outbox_.Room(id_).full.ok()) due = std::max(due, env_.store.Now() + kPauseWhenFull);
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
